package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.Settings;
import dev.statecast.prediction.internal.match.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Decides who plays and which inputs count, passes those on, and compares everyone's checksums. */
final class Host implements PeerRole {
  /** A guest that takes no mail is sent no more rosters, and so falls behind. */
  private static final int MAX_WAITING_MAIL = 64;

  private static final long NOT_ENDING = -1;
  private static final String HAS_LEFT = "it has left the match";

  private final Participant self;
  private final Mesh mesh;
  private final Timeline timeline;
  private final Roster roster;
  private final Settings settings;
  private final Map<Neighbour, Attendee> guests = new LinkedHashMap<>();
  private final Admissions admissions;
  private final Lateness lateness;

  /** Linked players who have gone without a word, until the other guests have run their leaves. */
  private final List<Seat> lost = new ArrayList<>();

  private boolean hasState;
  private boolean sharesSecrets;
  private boolean wantsToLeave;

  /** Since when it has waited for the guests to confirm the step with which its part ends. */
  private long endingSince = NOT_ENDING;

  /** For a new match. */
  Host(Participant self, Mesh mesh, Settings settings, boolean sharesSecrets) {
    this(self, mesh, self.prepare(settings, 0));
    this.sharesSecrets = sharesSecrets;
    mesh.secret = UUID.randomUUID();
  }

  /** For a world that takes a match over. */
  Host(Participant self, Mesh mesh, List<Attendee> followers) {
    this(self, mesh, self.timeline());
    followers.forEach(each -> guests.put(each.link, each));
    hasState = true;
  }

  private Host(Participant self, Mesh mesh, Timeline timeline) {
    this.self = self;
    this.mesh = mesh;
    this.timeline = timeline;
    roster = timeline.roster;
    settings = timeline.settings;
    lateness = new Lateness(self);
    admissions = new Admissions(self, guests.values(), lateness);
    self.parts.clock.pace = 1;
    self.agreedStep = Long.MAX_VALUE;
  }

  @Override
  public void readLetter(Neighbour from, int kind, WireReader in) {
    Attendee guest = guests.get(from);
    if (guest == null && kind == Message.HELLO) {
      guest = admissions.readHello(from, in);
      if (guest != null) {
        guests.put(from, guest);
      }
    } else if (guest != null && kind == Message.REPORT && guest.checksums != null) {
      guest.checksums.takeReport(in);
    } else if (guest != null) {
      guest.isLinked |= kind == Message.LINKED;
      guest.wantsToLeave |= kind == Message.LEAVE;
      guest.hasSaidGoodbye |= kind == Message.GOODBYE;
    }
  }

  @Override
  public void readLog(Neighbour from, WireReader in) {
    Attendee guest = guests.get(from);
    ChecksumExchange checksums = guest == null ? null : guest.checksums;
    if (guest == null || checksums == null) {
      return;
    }
    guest.isLoaded = true;
    guest.step = LogHeader.read(in).step();
    from.log.read(
        in,
        self.nanos,
        roster,
        self.inputs.maxBytes(),
        (track, first, last, value) -> {
          if (track == Message.CHECKSUM_TRACK) {
            checksums.take(first, last, value);
          } else if (guest.seat != null && guest.seat.serial == track) {
            takeInputs(guest.seat, first, last, value);
          }
        });
  }

  @Override
  public PeerRole update() {
    if (!hasState) {
      hasState = true;
      self.start();
      String secret = sharesSecrets ? null : Secrets.findIn(self.parts.engine.actors.records());
      if (secret != null) {
        refuseToStart(secret);
        return this;
      }
    }
    lateness.update();
    long compared = Long.MAX_VALUE;
    for (Attendee guest : List.copyOf(guests.values())) {
      if (!stays(guest)) {
        if (losesQuorumWith(guest)) {
          resign("this host has lost enough players to go on without it");
          return this;
        }
        drop(guest);
        guests.remove(guest.link);
        boolean differs = guest.checksums != null && guest.checksums.differs();
        // On an open connection it could ask for snapshot after snapshot, and take none.
        guest.link.dismiss(differs ? CloseCause.DESYNC : CloseCause.REMOTE, HAS_LEFT);
      } else if (guest.checksums != null) {
        compared = Math.min(compared, guest.checksums.compared);
      }
      lateness.noteIfLeaving(guest);
    }
    compared = Math.min(compared, admissions.oldestStart());
    self.history.forgetUpTo(compared);
    roster.forgetUpTo(compared);
    lost.retainAll(roster.seats);
    admissions.update();
    chooseDelay();
    endIfDone();
    return this;
  }

  @Override
  public int prepareStep() {
    if (roster.sealed > 0) {
      roster.sealed = Math.max(roster.sealed, timeline.now + 1 + self.inputDelay);
      self.takeInputs();
    }
    return settings.maxRollback();
  }

  @Override
  public void post() {
    for (Attendee guest : guests.values()) {
      Seat seat = guest.seat;
      if (guest.checksums != null
          && guest.sentRosterVersion != roster.version
          && guest.link.mail.waitingParts() < MAX_WAITING_MAIL) {
        guest.sentRosterVersion = roster.version;
        guest.link.mail.post(
            Message.ROSTER,
            out -> {
              roster.write(out);
              if (seat != null) {
                out.varint(seat.serial);
                out.uuid(Objects.requireNonNull(mesh.secret));
              }
            });
      }
    }
  }

  @Override
  public void send(WireWriter out) {
    for (Attendee guest : guests.values()) {
      if (guest.isLoaded && guest.checksums != null) {
        guest.checksums.offer();
        roster.seats.forEach(guest.link.log::offer);
        LogHeader.send(self, guest.link, out);
      }
    }
  }

  @Override
  public void leave() {
    wantsToLeave = true;
    if (self.seat != null) {
      roster.leave(self.seat);
    }
  }

  @Override
  public void blame(int player) {
    Seat seat = roster.seatOf(player, timeline.confirmed);
    Neighbour link = seat == null ? null : linkTo(seat);
    if (link != null) {
      link.dismiss(CloseCause.GAME_ERROR, "the game's code failed on this player's input");
    }
  }

  @Override
  public boolean uses(Neighbour link) {
    return guests.containsKey(link);
  }

  @Override
  public @Nullable Neighbour linkTo(Seat seat) {
    return guests.values().stream()
        .filter(guest -> guest.seat == seat)
        .map(guest -> guest.link)
        .findAny()
        .orElse(null);
  }

  private void refuseToStart(String secret) {
    String reason =
        secret
            + ", but every guest would be sent it; leave it out of the first state, or use MatchOptions.withSecretsShared";
    self.env.failures.add("cannot host the match", new IllegalArgumentException(reason));
    self.stopAsItIs(reason);
    guests.keySet().forEach(link -> link.dismiss(CloseCause.LOCAL, Participant.IS_OVER));
  }

  private void takeInputs(Seat seat, long first, long last, byte[] value) {
    if (last > roster.sealed + settings.maxLead()) {
      throw new MalformedException("too many inputs: they run ahead of the match");
    } else if (first <= seat.inputs.last() + 1 && last > seat.inputs.last() && seat.owesInputs()) {
      self.inputs.check(value);
      while (seat.owesInputs() && seat.inputs.last() < last) {
        seat.inputs.add(value);
      }
    }
  }

  private boolean stays(Attendee guest) {
    ChecksumExchange checksums = guest.checksums;
    if (checksums != null) {
      checksums.compare();
      if (checksums.differs()) {
        drop(guest);
        // It says goodbye once it has this world's report, which closing might cut short.
        if (!guest.hasReportedDesync) {
          guest.hasReportedDesync = checksums.conclude(guest.player()) != null;
        }
        if (checksums.hasTimedOut()) {
          guest.link.dismiss(CloseCause.DESYNC, "a desync");
        }
        return !guest.hasReportedDesync || !(guest.hasSaidGoodbye || guest.link.isClosed());
      }
    }
    if (lateness.isTooLate(guest)) {
      guest.link.dismiss(
          CloseCause.TOO_SLOW,
          "its inputs were late for "
              + settings.timeoutMillis()
              + " ms (MatchOptions.withTimeout)");
    } else if (isTooFarBehind(guest)) {
      guest.link.dismiss(
          CloseCause.TOO_SLOW,
          "it is over " + Settings.PATIENCE_SECONDS + " seconds behind the match");
    } else if (guest.seat != null
        && timeline.confirmed - guest.seat.leaveStep
            > settings.maxLead() + settings.stepsIn(settings.timeoutMillis())) {
      guest.link.dismiss(CloseCause.REMOTE, HAS_LEFT);
    } else if (guest.wantsToLeave && guest.seat != null) {
      roster.leave(guest.seat);
    }
    return !guest.hasSaidGoodbye && !guest.link.isClosed();
  }

  /** Notes a guest that goes. Those who have lost this host may be choosing another. */
  private boolean losesQuorumWith(Attendee guest) {
    Seat seat = guest.seat;
    if (seat == null
        || seat.isLeaving()
        || !guest.isLinked
        || guest.hasSaidGoodbye
        || timeline.isOver()) {
      return false;
    }
    lost.add(seat);
    return Quorum.isMetBy(lost, roster);
  }

  private void resign(String reason) {
    guests.keySet().forEach(link -> link.mail.post(Message.RESIGN, out -> {}));
    self.stop(reason);
  }

  private boolean isTooFarBehind(Attendee guest) {
    return (!guest.isLoaded
            && self.nanos - guest.arrivedNanos > Settings.PATIENCE_SECONDS * 1_000_000_000L)
        || (guest.checksums != null
            && timeline.confirmed - guest.checksums.compared > settings.maxLag());
  }

  private void drop(Attendee guest) {
    if (guest.seat != null) {
      roster.drop(guest.seat);
    }
  }

  /** An input goes from one player to the host, and on to another. */
  private void chooseDelay() {
    double longest = 0;
    double second = 0;
    for (Attendee guest : guests.values()) {
      double millis =
          guest.seat != null && guest.seat.owesInputs() ? guest.link.roundTripMillis() : 0;
      second = Math.max(second, Math.min(longest, millis));
      longest = Math.max(longest, millis);
    }
    int wanted = settings.delayFor((longest + second) / 2);
    // A delay that flickered would make players feel it.
    if (wanted > self.inputDelay
        || wanted < self.inputDelay - 1
        || wanted == settings.delayFor(0)) {
      self.inputDelay = wanted;
    }
  }

  /**
   * The game may close the world as soon as its match has ended, so the guests must have it all.
   */
  private void endIfDone() {
    long last =
        timeline.isOver() ? timeline.confirmed : self.seat == null ? 0 : self.seat.leaveStep;
    if (!timeline.isOver() && (!wantsToLeave || timeline.confirmed < last)) {
      return;
    }
    endingSince = endingSince == NOT_ENDING ? self.nanos : endingSince;
    boolean isOverdue = self.nanos - endingSince > settings.timeoutNanos();
    boolean haveAll =
        isOverdue || guests.values().stream().allMatch(guest -> guest.hasAgreedUpTo(last));
    if (timeline.isOver()) {
      self.isFinished = haveAll;
      if (isOverdue
          || guests.values().stream()
              .allMatch(guest -> guest.seat == null || guest.hasAgreedUpTo(last))) {
        guests.values().forEach(Attendee::tellOfEnd);
      }
    } else if (haveAll) {
      resign(Participant.HAS_LEFT);
    }
  }
}
