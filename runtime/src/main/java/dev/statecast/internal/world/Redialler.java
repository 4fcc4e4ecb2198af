package dev.statecast.internal.world;

import java.util.Objects;

/** Dials a peer's address again and again, with pauses that grow. */
final class Redialler {
  private static final long FIRST_PAUSE_NANOS = 100_000_000;
  private static final long LONGEST_PAUSE_NANOS = 2_000_000_000;

  private final Peer peer;
  private final Engine engine;
  private final long patienceNanos;
  private boolean dialling;
  private long nextNanos;
  private long pauseNanos;

  /**
   * @param patienceNanos how long one try may go unanswered
   */
  Redialler(Peer peer, long patienceNanos) {
    this.peer = peer;
    this.patienceNanos = patienceNanos;
    engine = peer.engine;
    reset();
  }

  /** Ends the current try, and has the next one start at once. */
  void reset() {
    dialling = false;
    nextNanos = engine.nowNanos;
    pauseNanos = FIRST_PAUSE_NANOS;
  }

  void fail() {
    dialling = false;
    nextNanos = engine.nowNanos + pauseNanos;
    pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
  }

  /** Whether there is a new link on which an answer may come. */
  boolean isDialling() {
    return dialling;
  }

  /** Ends a try or starts one, if the time has come. Returns whether the peer has a new link. */
  boolean step() {
    if (engine.nowNanos < nextNanos) {
      return false;
    } else if (dialling) {
      peer.session.link.close();
      fail();
      return false;
    }
    try {
      peer.session.link = engine.network.dial(Objects.requireNonNull(peer.uri));
    } catch (RuntimeException e) {
      fail();
      return false;
    }
    dialling = true;
    nextNanos = engine.nowNanos + patienceNanos;
    return true;
  }
}
