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

  /** Whether it has a link to another guest, and so could go on without this host. */
  boolean isLinked;

  boolean wantsToLeave;
  boolean hasSaidGoodbye;
  boolean hasReportedDesync;
  boolean isToldOfEnd;

  /** Whether its stay has been counted against later joiners. */
  boolean isCharged;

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

  /** Whether it has confirmed a step as the host has, and can know that. */
  boolean hasAgreedUpTo(long last) {
    return last == 0 || (checksums != null && checksums.isAgreedUpTo(last));
  }

  /** Says that every player has the last step, so that none needs this guest any more. */
  void tellOfEnd() {
    if (!isToldOfEnd) {
      isToldOfEnd = true;
      link.mail.post(Message.DONE, out -> {});
    }
  }
}
