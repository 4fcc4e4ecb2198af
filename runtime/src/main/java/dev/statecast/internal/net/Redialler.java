package dev.statecast.internal.net;

import dev.statecast.internal.environment.RetryTimer;
import java.time.Duration;
import java.util.Objects;

/** Dials a peer's address again and again, with pauses that grow. */
public final class Redialler {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final long LONGEST_PAUSE_NANOS = 2_000_000_000L;

  private final Network network;
  private final Peer peer;
  private final RetryTimer timer;
  private final long patienceNanos;
  private boolean dialling;
  private long dialledNanos;

  /**
   * The patience is how long one try may go unanswered. The span is how long the tries go on: no
   * pause is over a tenth of it, so that an outage which ends near its end is still outlasted.
   */
  public Redialler(Network network, Peer peer, long patienceNanos, long spanNanos) {
    this.network = network;
    this.peer = peer;
    this.patienceNanos = patienceNanos;
    long longest = Math.max(FIRST_PAUSE.toNanos(), Math.min(LONGEST_PAUSE_NANOS, spanNanos / 10));
    timer = new RetryTimer(peer.env, FIRST_PAUSE, Duration.ofNanos(longest));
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
