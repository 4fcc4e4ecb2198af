package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Settings;
import dev.statecast.prediction.internal.match.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets guests into a host's match: checks them, sends each a snapshot, and gives players seats. */
final class Admissions {
  private record Refusal(CloseCause cause, String reason) {}

  /** A snapshot costs a replay, so all who come within this time of one share it. */
  private static final long SNAPSHOT_NANOS = 1_000_000_000;

  /** A late player has this long to get from a spectator's place in time to a player's. */
  private static final int LEAD_IN_MILLIS = 500;

  private final Participant self;
  private final Timeline timeline;
  private final Settings settings;
  private final Collection<Attendee> guests;
  private final Lateness lateness;

  private byte @Nullable [] snapshot;
  private long snapshotStep;
  private long snapshotNanos;

  Admissions(Participant self, Collection<Attendee> guests, Lateness lateness) {
    this.self = self;
    this.guests = guests;
    this.lateness = lateness;
    timeline = self.timeline();
    settings = timeline.settings;
  }

  /** The oldest step that a guest may yet start from. */
  long oldestStart() {
    return snapshot == null ? timeline.confirmed : snapshotStep;
  }

  /** Null if the peer is refused. */
  @Nullable Attendee readHello(Neighbour from, WireReader in) {
    int version = in.varint();
    if (version != Message.VERSION) {
      from.dismiss(
          CloseCause.INCOMPATIBLE,
          "the host's matches have version "
              + Message.VERSION
              + ", and this world's "
              + Integer.toUnsignedString(version));
      return null;
    }
    boolean wantsSeat = in.oneByte() != 0;
    Refusal refusal = refusal(wantsSeat, in.bytes(Mailbox.SMALL));
    if (refusal != null) {
      from.dismiss(refusal.cause, refusal.reason);
    }
    return refusal != null ? null : new Attendee(from, wantsSeat, self.nanos);
  }

  void update() {
    if (self.nanos - snapshotNanos > SNAPSHOT_NANOS) {
      snapshot = null;
    }
    for (Attendee guest : guests) {
      if (guest.checksums == null) {
        welcome(guest);
      }
    }
    if (timeline.roster.sealed == 0) {
      startIfAllAreHere();
      return;
    }
    for (Attendee guest : guests) {
      int slack = settings.stepsIn(guest.link.roundTripMillis() + LEAD_IN_MILLIS);
      if (guest.awaitsSeat()
          && isReady(guest)
          && guest.step >= timeline.confirmed - slack
          && !timeline.isAtEnd()
          && lateness.admits(guest)) {
        guest.seat = timeline.roster.join(timeline.roster.firstOpenStep() + slack);
      }
    }
  }

  private @Nullable Refusal refusal(boolean wantsSeat, byte[] fingerprint) {
    if (!Arrays.equals(fingerprint, self.env.schema.fingerprint)) {
      return new Refusal(
          CloseCause.INCOMPATIBLE,
          "the host has another schema, and a match needs the same build on every peer");
    } else if (timeline.isOver()) {
      return new Refusal(CloseCause.LOCAL, Participant.IS_OVER);
    } else if (!wantsSeat) {
      boolean isFull =
          guests.stream().filter(guest -> !guest.wantsSeat).count() >= settings.spectators();
      return isFull
          ? new Refusal(
              CloseCause.FULL,
              "the match has no room for more than "
                  + settings.spectators()
                  + " spectators (MatchOptions.withSpectators)")
          : null;
    }
    int seated =
        timeline.roster.sealed == 0 && settings.hostPlays() ? 1 : timeline.roster.staying().size();
    boolean isFull =
        seated + guests.stream().filter(Attendee::awaitsSeat).count() >= settings.maxPlayers();
    return isFull
        ? new Refusal(
            CloseCause.FULL,
            "the match has no room for more than " + settings.maxPlayers() + " players")
        : null;
  }

  private void welcome(Attendee guest) {
    timeline.correct();
    if (timeline.isOver()) {
      guest.link.dismiss(CloseCause.LOCAL, Participant.IS_OVER);
      return;
    } else if (snapshot == null) {
      snapshot = timeline.snapshot();
      snapshotStep = timeline.confirmed;
      snapshotNanos = self.nanos;
    }
    guest.link.mail.post(Message.WELCOME, settings::write, snapshot);
    guest.checksums = new ChecksumExchange(self, guest.link, snapshotStep);
  }

  private void startIfAllAreHere() {
    List<Attendee> players = new ArrayList<>(guests);
    players.removeIf(guest -> !guest.awaitsSeat() || !isReady(guest));
    if (players.size() + (settings.hostPlays() ? 1 : 0) >= settings.minPlayers()) {
      Roster roster = timeline.roster;
      self.seat = settings.hostPlays() ? roster.join(1) : null;
      roster.hostSerial = self.seat == null ? 0 : self.seat.serial;
      players.forEach(guest -> guest.seat = roster.join(1));
      roster.sealed = 1;
    }
  }

  private static boolean isReady(Attendee guest) {
    return guest.isLoaded && guest.checksums != null && !guest.checksums.differs();
  }
}
