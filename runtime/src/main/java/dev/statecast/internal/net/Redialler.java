package dev.statecast.internal.net;

import dev.statecast.internal.environment.RetryTimer;
import java.time.Duration;
import java.util.Objects;

/** Dials a peer's address again and again, with pauses that grow. */
public final class Redialler {
  private final Network network;
  private final Peer peer;
  private final RetryTimer timer;
  private final long patienceNanos;
  private boolean dialling;
  private long dialledNanos;

  /** The patience is how long one try may go unanswered. */
  public Redialler(Network network, Peer peer, long patienceNanos) {
    this.network = network;
    this.peer = peer;
    this.patienceNanos = patienceNanos;
    timer = new RetryTimer(peer.env, Duration.ofMillis(100), Duration.ofSeconds(2));
  }

  /** Ends the current try, and has the next one start at once. */
  public void reset() {
    dialling = false;
    timer.reset();
  }

  public void fail() {
    dialling = false;
    timer.pause();
  }

  /** Whether there is a new link on which an answer may come. */
  public boolean isDialling() {
    return dialling;
  }

  /** Ends a try or starts one, if the time has come. Returns whether the peer has a new link. */
  public boolean step() {
    if (dialling && peer.env.nowNanos - dialledNanos >= patienceNanos) {
      peer.session.link.close();
      fail();
    }
    if (dialling || !timer.isDue()) {
      return false;
    }
    try {
      peer.session.link = network.dial(Objects.requireNonNull(peer.uri));
    } catch (RuntimeException e) {
      fail();
      return false;
    }
    dialling = true;
    dialledNanos = peer.env.nowNanos;
    return true;
  }
}
