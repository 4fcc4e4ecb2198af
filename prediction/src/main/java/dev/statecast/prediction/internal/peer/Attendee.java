package dev.statecast.prediction.internal.peer;

import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import org.jspecify.annotations.Nullable;

/** What a host knows of one guest. */
final class Attendee {
  final Neighbour link;
  final boolean wantsSeat;
  final long arrivedNanos;

  /** Null until it has been sent a snapshot. */
  @Nullable ChecksumExchange checksums;

  @Nullable Seat seat;

  /** Whether it has loaded its snapshot. */
  boolean isLoaded;

  /** The last step that it says it has run. */
  long step;

  int sentRosterVersion = -1;

  /** How long its late inputs have lately held the match up. */
  long lateNanos;

  boolean wantsToLeave;
  boolean hasSaidGoodbye;
  boolean hasReportedDesync;

  Attendee(Neighbour link, boolean wantsSeat, long nanos) {
    this.link = link;
    this.wantsSeat = wantsSeat;
    arrivedNanos = nanos;
  }

  boolean awaitsSeat() {
    return wantsSeat && seat == null;
  }

  int player() {
    return seat == null ? WorldHistory.NO_PLAYER : seat.player;
  }
}
