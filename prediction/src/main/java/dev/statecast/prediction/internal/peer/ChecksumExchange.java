package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.StepLog;
import dev.statecast.prediction.internal.match.Timeline;
import dev.statecast.prediction.internal.rollback.ChangeReport;
import dev.statecast.prediction.internal.rollback.Difference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Compares the checksums of this world and another. If they differ, the two swap that step's
 * changes.
 */
final class ChecksumExchange {
  private static final long NONE = -1;

  /** Both were equal up to this step. */
  long compared;

  private final Participant self;
  private final Timeline timeline;
  private final Neighbour link;
  private final StepLog theirs;

  private long differsAt = NONE;
  private long differsSince;
  private byte[] ourReport = {};
  private long reportedStep = NONE;
  private byte[] theirReport = {};

  ChecksumExchange(Participant self, Neighbour link, long start) {
    this.self = self;
    this.link = link;
    timeline = self.timeline();
    compared = start;
    theirs = new StepLog(start, timeline.settings);
    link.mail.maxLetterBytes = ChangeReport.MAX_BYTES + Mailbox.SMALL;
  }

  boolean differs() {
    return differsAt != NONE;
  }

  /** Whether the other world has compared a step too, or can. */
  boolean isAgreedUpTo(long step) {
    return compared >= step && link.log.acked(Message.CHECKSUM_TRACK) >= step;
  }

  void offer() {
    link.log.offer(Message.CHECKSUM_TRACK, theirs.last(), timeline.checksums, timeline.confirmed);
  }

  void take(long first, long last, byte[] checksum) {
    if (checksum.length != Integer.BYTES) {
      throw new MalformedException("a checksum is not of four bytes");
    } else if (theirs.last() < theirs.first() && first > theirs.first()) {
      // After a change of host, one of the two may have joined since the other's last step.
      compared = Math.min(first - 1, timeline.confirmed + timeline.settings.maxLead());
      theirs.restartAfter(compared);
    }
    while (first <= theirs.last() + 1
        && theirs.last() < Math.min(last, compared + timeline.settings.maxLag())) {
      theirs.add(checksum);
    }
  }

  void takeReport(WireReader in) {
    long step = Roster.readStep(in);
    if (reportedStep != NONE || step > timeline.confirmed) {
      throw new MalformedException("a desync is reported twice, or before its step");
    }
    reportedStep = step;
    theirReport = new byte[in.remaining()];
    in.raw(theirReport, 0, theirReport.length);
  }

  void compare() {
    while (!differs() && compared < Math.min(theirs.last(), timeline.confirmed)) {
      long step = compared + 1;
      if (step < timeline.checksums.first()
          || Arrays.equals(theirs.get(step), timeline.checksums.get(step))) {
        compared = step;
      } else {
        sendReport(step);
      }
    }
    if (!differs() && reportedStep != NONE) {
      sendReport(reportedStep);
    }
  }

  /** Whether the two have had their time to swap the reports of a desync. */
  boolean hasTimedOut() {
    return self.nanos - differsSince > timeline.settings.timeoutNanos();
  }

  /** Tells the game of a desync once its cause is known or cannot be, and returns its words. */
  @Nullable String conclude(int otherPlayer) {
    boolean waits = reportedStep == NONE && !link.isClosed() && !hasTimedOut();
    if (!differs() || waits) {
      return null;
    }
    Difference difference = null;
    try {
      difference = reportedStep == differsAt ? self.history.compare(ourReport, theirReport) : null;
    } catch (MalformedException e) {
      link.dismiss(CloseCause.BAD_INPUT, "bad input: " + e.getMessage());
    }
    return self.report(
        differsAt, difference != null ? difference : Difference.UNKNOWN, otherPlayer);
  }

  private void sendReport(long step) {
    differsAt = step;
    differsSince = self.nanos;
    ourReport = self.history.report(step);
    link.mail.post(Message.REPORT, out -> out.varint64(step), ourReport);
  }
}
