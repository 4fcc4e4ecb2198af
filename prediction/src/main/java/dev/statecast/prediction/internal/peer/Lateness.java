package dev.statecast.prediction.internal.peer;

import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.Settings;
import dev.statecast.prediction.internal.match.Timeline;
import java.util.Arrays;

/**
 * Counts how long each player holds the match up by more than its round trip explains. So a far
 * player may slow a match that has too little input delay, but none can stop it or make it crawl.
 */
final class Lateness {
  /** For jitter, a lost packet and the wait for a tick. */
  private static final long GRACE_NANOS = 100_000_000;

  /** Lateness is forgiven this many times slower than it is counted. */
  private static final int RECOVERY = 10;

  /** What a stay counts for, since its join and its leave each halt the match for a moment. */
  private static final int STAYS_PER_TIMEOUT = 20;

  private final Participant self;
  private final Timeline timeline;

  /** When each of the latest steps became certain here. */
  private final long[] certainAt;

  private long certain;
  private long lastNanos;
  private long elapsedNanos;

  /**
   * What the players that have gone have left. A late joiner takes it on, as it may be one of them.
   */
  private long leftNanos;

  Lateness(Participant self) {
    this.self = self;
    timeline = self.timeline();
    certainAt = new long[2 * timeline.settings.maxLead() + 1];
    certain = timeline.roster.lastCertain();
    lastNanos = self.nanos;
    Arrays.fill(certainAt, self.nanos);
  }

  /** Starts a tick. */
  void update() {
    elapsedNanos = self.nanos - lastNanos;
    lastNanos = self.nanos;
    leftNanos = Math.max(0, leftNanos - elapsedNanos / RECOVERY);
    if (certain == 0) {
      Arrays.fill(certainAt, self.nanos);
    }
    while (certain < timeline.roster.lastCertain()) {
      certainAt[(int) (++certain % certainAt.length)] = self.nanos;
    }
  }

  /** Call it once in a tick for each guest. */
  boolean isTooLate(Attendee guest) {
    boolean isLate = guest.seat != null && isLate(guest.seat, guest.link);
    guest.lateNanos =
        Math.max(0, guest.lateNanos + (isLate ? elapsedNanos : -elapsedNanos / RECOVERY));
    return guest.lateNanos > timeline.settings.timeoutNanos();
  }

  /** Call it in each tick for each guest, also in the one in which it goes. */
  void noteIfLeaving(Attendee guest) {
    long timeout = timeline.settings.timeoutNanos();
    if (guest.seat != null && guest.seat.isLeaving()) {
      long forStay = guest.isCharged ? 0 : timeout / STAYS_PER_TIMEOUT;
      leftNanos = Math.min(timeout, Math.max(leftNanos, guest.lateNanos) + forStay);
      guest.isCharged = true;
    }
  }

  /** Whether a guest may have a seat in the running match now. If so, it is about to. */
  boolean admits(Attendee guest) {
    long timeout = timeline.settings.timeoutNanos();
    guest.lateNanos = leftNanos;
    return leftNanos <= timeout - timeout / RECOVERY;
  }

  private boolean isLate(Seat seat, Neighbour link) {
    Settings settings = timeline.settings;
    long missing = seat.inputs.last() + 1;
    long needed =
        timeline.isAtEnd() ? timeline.now : timeline.neededToAdvance(settings.maxRollback());
    // Its player could give that input once it knew all of this step.
    long prerequisite =
        Math.max(
            certain + 1 - certainAt.length, missing - 1 - self.inputDelay - settings.maxRollback());
    if (!self.isWaiting || !seat.owesInputs() || missing > needed || prerequisite > certain) {
      return false;
    }
    long grace =
        GRACE_NANOS + (long) (link.roundTripMillis() * 1e6) + 1_000_000_000 / settings.rate();
    return self.nanos - certainAt[(int) Math.floorMod(prerequisite, (long) certainAt.length)]
        > grace;
  }
}
