package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Timeline;

/** What comes before the tracks of a log. A host needs only the step. */
record LogHeader(long step, long sealed, long rosterVersion, long inputDelay) {
  static LogHeader read(WireReader in) {
    return new LogHeader(
        Roster.readStep(in), Roster.readStep(in), Roster.readStep(in), Roster.readStep(in));
  }

  /** Sends the tracks that have been offered, under this world's header. */
  static void send(Participant self, Neighbour to, WireWriter out) {
    Timeline timeline = self.timeline();
    Roster roster = timeline.roster;
    to.log.send(
        out,
        self.nanos,
        timeline.settings.rate(),
        timeline.now,
        roster.sealed,
        roster.version,
        self.inputDelay);
  }
}
