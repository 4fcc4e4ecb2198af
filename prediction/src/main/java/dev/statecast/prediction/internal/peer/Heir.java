package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A player that is about to become the host. The old host may have told each player more or less,
 * so it first gathers all that those who follow it have. No step runs meanwhile.
 */
final class Heir implements PeerRole {
  /**
   * Another player may notice a whole timeout later that the host has gone. This is for its word.
   */
  static final long EXTRA_NANOS = 1_000_000_000;

  private final Participant self;
  private final Mesh mesh;
  private final Timeline timeline;
  private final Roster roster;
  private final Seat own;
  private final String loss;
  private final long startNanos;

  private final Set<Neighbour> followers = new LinkedHashSet<>();

  Heir(Participant self, Mesh mesh, String loss) {
    this.self = self;
    this.mesh = mesh;
    this.loss = loss;
    timeline = self.timeline();
    roster = timeline.roster;
    own = Objects.requireNonNull(self.seat);
    startNanos = self.nanos;
  }

  @Override
  public void readLetter(Neighbour from, int kind, WireReader in) {}

  @Override
  public void readLog(Neighbour from, WireReader in) {
    if (followers.contains(from)) {
      LogHeader.read(in);
      from.log.read(in, self.nanos, roster, self.inputs.maxBytes(), self::takePassedOn);
    }
  }

  @Override
  public PeerRole update() {
    followers.removeIf(Neighbour::isClosed);
    for (Seat seat : List.copyOf(roster.seats)) {
      Neighbour link = mesh.followerWith(seat.serial);
      if (link != null && followers.stream().noneMatch(other -> other.serial == seat.serial)) {
        admit(link, Objects.requireNonNull(link.follow));
      }
    }
    boolean isOverdue = self.nanos - startNanos > timeline.settings.timeoutNanos() + EXTRA_NANOS;
    List<Seat> others = roster.staying();
    others.removeIf(seat -> seat == own || seat.serial == roster.hostSerial);
    if (!isOverdue
        && others.stream()
            .anyMatch(
                seat ->
                    linkTo(seat) == null ? mesh.linkTo(seat.serial) != null : !hasGivenAll(seat))) {
      return this;
    }
    List<Seat> following = new ArrayList<>(others);
    following.removeIf(seat -> !hasGivenAll(seat));
    if (own.isLeaving() || !roster.seats.contains(own) || !areEnough(following, others)) {
      followers.forEach(link -> link.mail.post(Message.RESIGN, out -> {}));
      self.stop(loss + ", and too few players are connected to this one to go on");
      return this;
    }
    return takeOver(following);
  }

  @Override
  public boolean isPaused() {
    return true;
  }

  @Override
  public int prepareStep() {
    return 0;
  }

  @Override
  public void send(WireWriter out) {
    for (Neighbour link : followers) {
      roster.seats.forEach(seat -> link.log.acknowledge(seat.serial, seat.inputs.last()));
      LogHeader.send(self, link, out);
    }
  }

  /** The game is asked again once this world is the host. */
  @Override
  public void leave() {}

  @Override
  public boolean uses(Neighbour link) {
    return followers.contains(link);
  }

  @Override
  public @Nullable Neighbour linkTo(Seat seat) {
    return followers.stream().filter(link -> link.serial == seat.serial).findAny().orElse(null);
  }

  /** Alone, it goes on only if the old host was the one other player. */
  private boolean areEnough(List<Seat> following, List<Seat> others) {
    List<Seat> group = new ArrayList<>(following);
    group.add(own);
    return others.isEmpty() || Quorum.isMetBy(group, roster);
  }

  private void admit(Neighbour link, Neighbour.Follow follow) {
    try {
      if (Math.max(follow.confirmed(), follow.sealed())
          > timeline.confirmed + timeline.settings.maxLag()) {
        throw new MalformedException("it is too far ahead");
      } else if (follow.rosterVersion() > roster.version) {
        roster.read(follow.roster());
      }
      roster.sealed = Math.max(roster.sealed, follow.sealed());
      followers.add(link);
    } catch (MalformedException e) {
      link.dismiss(CloseCause.BAD_INPUT, "bad input: " + e.getMessage());
    }
  }

  private boolean hasGivenAll(Seat player) {
    Neighbour link = linkTo(player);
    return link != null
        && roster.seats.stream().noneMatch(seat -> seat.owesInputs() && lacks(seat, link));
  }

  /** A follower's tracks may come in several datagrams, so one that is unheard of may hold more. */
  private static boolean lacks(Seat seat, Neighbour follower) {
    long theirs = follower.log.acked(seat.serial);
    boolean knowsSeat = seat.serial <= Objects.requireNonNull(follower.follow).lastSerial();
    return knowsSeat && (theirs == SendWindow.UNKNOWN || theirs > seat.inputs.last());
  }

  private Host takeOver(List<Seat> following) {
    // The match has started, even if the old host had no time to say so.
    roster.sealed = Math.max(roster.sealed, 1);
    List<Attendee> guests = new ArrayList<>();
    for (Seat seat : roster.seats) {
      Neighbour link = linkTo(seat);
      if (link != null && following.contains(seat)) {
        Attendee guest = new Attendee(link, /* wantsSeat= */ true, self.nanos);
        guest.seat = seat;
        guest.isLoaded = true;
        guest.checksums =
            new ChecksumExchange(self, link, Objects.requireNonNull(link.follow).confirmed());
        guests.add(guest);
      } else if (seat != own) {
        roster.drop(seat);
        if (link != null) {
          link.dismiss(CloseCause.TOO_SLOW, "it was not ready when the host changed");
        }
      }
    }
    roster.hostSerial = own.serial;
    roster.version++;
    return new Host(self, mesh, guests);
  }
}
