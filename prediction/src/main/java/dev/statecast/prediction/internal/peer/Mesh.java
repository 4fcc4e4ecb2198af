package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.StepLog;
import dev.statecast.prediction.internal.match.Timeline;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The connections that the game has made between players. Each end shows the secret that the host
 * gives to players. They then tell each other their inputs, which are only better guesses: what
 * counts comes from the host, so a player that tells two others different things splits nothing.
 */
final class Mesh {
  private record Greeting(UUID secret, int serial) {}

  /** Null until this world has a seat, or is the host. */
  @Nullable UUID secret;

  private final Participant self;
  private final Collection<Neighbour> neighbours;

  /** These wait until this world has the secret and the seat. */
  private final Map<Neighbour, Greeting> greetings = new HashMap<>();

  private final Set<Neighbour> greeted = new HashSet<>();

  Mesh(Participant self, Collection<Neighbour> neighbours) {
    this.self = self;
    this.neighbours = neighbours;
  }

  @Nullable Neighbour linkTo(int serial) {
    return neighbours.stream()
        .filter(link -> link.serial == serial && !link.isClosed())
        .findFirst()
        .orElse(null);
  }

  /** Whether this world has a link to any player but the one that is its host. */
  boolean hasLinkBesides(Neighbour host) {
    return neighbours.stream().anyMatch(link -> link != host && link.serial != 0);
  }

  /** The link over which a player has asked this world to become the host, or null. */
  @Nullable Neighbour followerWith(int serial) {
    return neighbours.stream()
        .filter(link -> link.serial == serial && link.follow != null && !link.isClosed())
        .findFirst()
        .orElse(null);
  }

  void readLetter(Neighbour from, int kind, WireReader in) {
    if (kind == Message.GREETING && from.serial == 0 && !self.hasEnded()) {
      greetings.put(from, new Greeting(in.uuid(), in.varint()));
    } else if (kind == Message.FOLLOW && from.follow == null) {
      from.follow =
          new Neighbour.Follow(
              Roster.readStep(in), Roster.readStep(in), in.varint(), in.varint(), in);
    }
  }

  /** Whoever has dialled speaks first, so a stranger who dials in never hears the secret. */
  void update(PeerRole role) {
    greetings.keySet().removeIf(Neighbour::isClosed);
    greeted.removeIf(Neighbour::isClosed);
    UUID known = secret;
    Seat seat = self.seat;
    if (known == null || seat == null) {
      return;
    }
    for (Neighbour link : neighbours) {
      Greeting greeting = greetings.get(link);
      if (greeting != null && !greeting.secret.equals(known)) {
        link.dismiss(CloseCause.LOGIN_REFUSED, "it is no player of this match");
      } else if (greeting != null
          && greeting.serial != seat.serial
          && self.timeline().roster.find(greeting.serial) != null) {
        link.serial = greeting.serial;
        link.mail.maxLetterBytes = Math.max(link.mail.maxLetterBytes, Mailbox.SMALL);
        greetings.remove(link);
      }
      if (link.follow != null && link.serial != 0 && !role.uses(link) && !isStaying(link.serial)) {
        link.dismiss(CloseCause.STALE, "it has lost the host, and the others have gone on");
      }
      if ((link.peer.dialled || link.serial != 0) && !role.uses(link) && greeted.add(link)) {
        link.mail.post(
            Message.GREETING,
            out -> {
              out.uuid(known);
              out.varint(seat.serial);
            });
      }
    }
  }

  void readHints(Neighbour from, WireReader in) {
    Seat seat = from.serial == 0 ? null : self.timeline().roster.find(from.serial);
    if (seat == null) {
      return;
    }
    Timeline timeline = self.timeline();
    StepLog inputs = seat.inputs;
    // Its player may have heard of more steps from the host than this world has.
    long most =
        Math.min(
            timeline.confirmed + timeline.settings.maxLag(),
            timeline.roster.sealed + 2L * timeline.settings.maxLead());
    from.hints.read(
        in,
        self.nanos,
        timeline.roster,
        self.inputs.maxBytes(),
        (track, first, last, value) -> {
          if (track == seat.serial
              && first <= inputs.heard() + 1
              && last > inputs.heard()
              && !inputs.wasMisheard()) {
            self.inputs.split(value);
            while (inputs.heard() < Math.min(last, most)) {
              inputs.hint(value);
            }
          }
        });
  }

  void sendHints(WireWriter out, PeerRole role) {
    Seat own = self.seat;
    for (Neighbour link : neighbours) {
      Seat other =
          own == null || link.serial == 0 || role.uses(link)
              ? null
              : self.timeline().roster.find(link.serial);
      if (own != null && other != null) {
        link.hints.acknowledge(other.serial, other.inputs.heard());
        link.hints.offer(own);
        link.hints.send(out, self.nanos, self.timeline().settings.rate());
      }
    }
  }

  private boolean isStaying(int serial) {
    Seat seat = self.timeline().roster.find(serial);
    return seat != null && !seat.isLeaving();
  }
}
