package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.Settings;
import dev.statecast.prediction.internal.match.Timeline;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A player or a spectator, which takes the roster and every input that counts from the host. */
final class Guest implements PeerRole {
  /** A spectator stays this far behind what it has, so that jitter does not stop it. */
  private static final int SPECTATOR_BUFFER_MILLIS = 50;

  /** How far the host is taken to have come since it was last heard. */
  private static final int MAX_EXTRAPOLATION_MILLIS = 250;

  private final Participant self;
  private final Mesh mesh;
  private final Neighbour host;
  private final Pacer pacer;

  /** The seats of the hosts that this world has lost, and of the one that it follows. */
  private final Set<Integer> hostSerials;

  private @Nullable WireReader snapshot;

  /** Null until the snapshot has been loaded, and while a new host has yet to take over. */
  private @Nullable ChecksumExchange checksums;

  private boolean awaitsTakeover;
  private long hostStep;
  private long hostStepNanos;
  private long heardNanos;
  private long certain;
  private long progressNanos;
  private long pacedNanos;
  private @Nullable String goodbye;
  private boolean hasHostResigned;
  private boolean haveAllFinished;
  private boolean hasAskedToLeave;
  private boolean hasSaidGoodbye;
  private boolean hasSaidLinked;

  /** For a world that comes to a match. */
  Guest(Participant self, Mesh mesh, Neighbour host, boolean plays) {
    this(self, mesh, host, new HashSet<>());
    host.mail.maxLetterBytes = self.env.limits.maxFrameBytes();
    host.mail.post(
        Message.HELLO,
        out -> {
          out.varint(Message.VERSION);
          out.oneByte(plays ? 1 : 0);
          out.bytes(self.env.schema.fingerprint);
        });
  }

  private Guest(Participant self, Mesh mesh, Neighbour host, Set<Integer> hostSerials) {
    this.self = self;
    this.mesh = mesh;
    this.host = host;
    this.hostSerials = hostSerials;
    pacer = new Pacer(self.parts.clock);
    heardNanos = self.nanos;
    progressNanos = self.nanos;
    pacedNanos = self.nanos;
  }

  @Override
  public void readLetter(Neighbour from, int kind, WireReader in) {
    if (from != host) {
      return;
    } else if (kind == Message.WELCOME && self.timeline == null) {
      self.prepare(Settings.read(in), Roster.readStep(in));
      snapshot = in;
    } else if (kind == Message.ROSTER && self.timeline != null) {
      readRoster(in);
    } else if (kind == Message.REPORT && checksums != null) {
      checksums.takeReport(in);
    } else if (kind == Message.GOODBYE) {
      goodbye = in.string(Mailbox.SMALL);
    }
    hasHostResigned |= kind == Message.RESIGN;
    haveAllFinished |= kind == Message.DONE;
  }

  @Override
  public void readLog(Neighbour from, WireReader in) {
    ChecksumExchange exchange = checksums;
    if (from != host || (exchange == null && !awaitsTakeover)) {
      return;
    }
    Timeline timeline = self.timeline();
    LogHeader header = LogHeader.read(in);
    heardNanos = self.nanos;
    if (header.step() >= hostStep) {
      hostStep = header.step();
      hostStepNanos = self.nanos;
    }
    if (exchange != null && header.rosterVersion() == timeline.roster.version) {
      timeline.roster.sealed = Math.max(timeline.roster.sealed, header.sealed());
      self.inputDelay = (int) Math.min(header.inputDelay(), timeline.settings.maxDelay());
    }
    from.log.read(
        in,
        self.nanos,
        timeline.roster,
        self.inputs.maxBytes(),
        (track, first, last, value) -> {
          if (exchange != null && track == Message.CHECKSUM_TRACK) {
            exchange.take(first, last, value);
          } else if (exchange != null) {
            self.takePassedOn(track, first, last, value);
          }
        });
  }

  @Override
  public PeerRole update() {
    if (snapshot != null) {
      self.start(snapshot, hostPlayer());
      snapshot = null;
      startComparing();
    }
    if (checksums != null && !self.hasEnded()) {
      checksums.compare();
      self.history.forgetUpTo(checksums.compared);
      if (checksums.differs()) {
        String desync = checksums.conclude(hostPlayer());
        if (desync != null) {
          self.stopAsItIs(desync);
        }
        return this;
      }
      self.agreedStep = checksums.compared;
    }
    self.isFinished |= haveAllFinished && !self.hasEnded() && self.hasAgreedEnd();
    String loss = self.hasEnded() ? null : lossOfHost();
    if (goodbye != null) {
      self.stop("the host has dropped this world: " + goodbye);
    } else if (self.seat != null && self.agreedStep >= self.seat.leaveStep && hasAskedToLeave) {
      self.stop(Participant.HAS_LEFT);
    } else if (loss != null) {
      return replaceHost(loss);
    }
    return this;
  }

  @Override
  public boolean isPaused() {
    return checksums == null || checksums.differs();
  }

  @Override
  public int stepsToRun(int due) {
    return due + pacer.extraSteps();
  }

  @Override
  public int prepareStep() {
    self.takeInputs();
    return self.seat == null ? 0 : self.timeline().settings.maxRollback();
  }

  @Override
  public void post() {
    if (self.stopReason != null && !hasSaidGoodbye) {
      hasSaidGoodbye = true;
      host.sayGoodbye(self.stopReason);
    } else if (!hasSaidLinked && checksums != null && mesh.hasLinkBesides(host)) {
      hasSaidLinked = true;
      host.mail.post(Message.LINKED, out -> {});
    }
  }

  @Override
  public void send(WireWriter out) {
    if (checksums != null) {
      checksums.offer();
      pace();
    }
    if (checksums != null || awaitsTakeover) {
      // A host lacks only this world's own inputs, unless it is new.
      self.timeline().roster.seats.forEach(host.log::offer);
      LogHeader.send(self, host, out);
    }
  }

  @Override
  public void leave() {
    if (self.seat == null) {
      self.stop(Participant.HAS_LEFT);
    } else if (!hasAskedToLeave && !awaitsTakeover) {
      hasAskedToLeave = true;
      host.mail.post(Message.LEAVE, out -> {});
    }
  }

  @Override
  public boolean uses(Neighbour link) {
    return link == host;
  }

  @Override
  public @Nullable Neighbour linkTo(Seat seat) {
    return seat.serial == self.timeline().roster.hostSerial ? host : null;
  }

  private void readRoster(WireReader in) {
    Timeline timeline = self.timeline();
    timeline.roster.read(in);
    if (in.hasMore()) {
      Seat seat = timeline.roster.find(in.varint());
      mesh.secret = in.uuid();
      self.seat = seat != null ? seat : self.seat;
      timeline.lastStep = seat != null ? seat.leaveStep : timeline.lastStep;
    }
    if (awaitsTakeover) {
      awaitsTakeover = false;
      startComparing();
    }
  }

  private void startComparing() {
    Timeline timeline = self.timeline();
    checksums = new ChecksumExchange(self, host, timeline.confirmed);
    heardNanos = self.nanos;
    progressNanos = self.nanos;
  }

  private int hostPlayer() {
    Roster roster = self.timeline().roster;
    Seat seat = roster.find(roster.hostSerial);
    return seat == null ? WorldHistory.NO_PLAYER : seat.player;
  }

  /** Why the host counts as gone, or null. */
  private @Nullable String lossOfHost() {
    if (hasHostResigned) {
      return "the host has left";
    } else if (host.isClosed()) {
      return "the connection to the host has closed: "
          + (host.closeFor != null ? host.closeFor : host.peer.closeReason());
    }
    Timeline timeline = self.timeline;
    if (timeline == null) {
      progressNanos = host.peer.isOpen() && !host.mail.isAnswered() ? progressNanos : self.nanos;
      boolean isOverdue = self.nanos - progressNanos > self.env.limits.handshakeTimeout().toNanos();
      return isOverdue ? "the peer hosts no match; it must call Match.host" : null;
    }
    if (timeline.roster.lastCertain() > certain || timeline.roster.sealed == 0) {
      certain = timeline.roster.lastCertain();
      progressNanos = self.nanos;
    }
    long timeout = timeline.settings.timeoutNanos();
    if (!awaitsTakeover
        && timeline.roster.sealed > 0
        && self.nanos - heardNanos > timeout + host.roundTripMillis() * 1e6) {
      return "the host has been silent for " + timeline.settings.timeoutMillis() + " ms";
    }
    // A host may run as far as it can and then wait for a late player, or a new one for followers.
    long leadNanos = timeline.settings.maxLead() * 1_000_000_000L / timeline.settings.rate();
    boolean isStuck = self.nanos - progressNanos > leadNanos + 2 * (timeout + Heir.EXTRA_NANOS);
    return isStuck ? "the host has not moved the match on" : null;
  }

  /** The next host is the oldest player that this world can reach, which may be itself. */
  private PeerRole replaceHost(String loss) {
    if (!hasHostResigned && !host.isClosed()) {
      host.closeCause = CloseCause.TIMEOUT;
      host.closeFor = loss;
    }
    Seat own = self.seat;
    if (own != null && !own.isLeaving()) {
      Roster roster = self.timeline().roster;
      hostSerials.add(roster.hostSerial);
      for (Seat seat : roster.staying()) {
        Neighbour link = mesh.linkTo(seat.serial);
        if (seat == own) {
          return new Heir(self, mesh, loss);
        } else if (link != null && hostSerials.add(seat.serial)) {
          return follow(link, roster);
        }
      }
    }
    self.stop(loss);
    return this;
  }

  private Guest follow(Neighbour heir, Roster roster) {
    heir.mail.post(
        Message.FOLLOW,
        out -> {
          out.varint64(self.timeline().confirmed);
          out.varint64(roster.sealed);
          out.varint(roster.version);
          out.varint(roster.lastSerial);
          roster.write(out);
        });
    Guest follower = new Guest(self, mesh, heir, hostSerials);
    follower.awaitsTakeover = true;
    return follower;
  }

  private void pace() {
    Timeline timeline = self.timeline();
    Settings settings = timeline.settings;
    double age = Math.min((self.nanos - hostStepNanos) / 1e6, MAX_EXTRAPOLATION_MILLIS);
    double target =
        self.seat == null
            ? timeline.roster.lastCertain() - settings.stepsIn(SPECTATOR_BUFFER_MILLIS)
            : hostStep + (age + host.roundTripMillis() / 2) * settings.rate() / 1000;
    pacer.update(
        hostStep == 0 ? 0 : timeline.now - target, (self.nanos - pacedNanos) / 1e9, self.isWaiting);
    pacedNanos = self.nanos;
  }
}
