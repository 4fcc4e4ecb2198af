package dev.statecast.micrometer;

import static dev.statecast.micrometer.Description.meter;

import dev.statecast.World;
import dev.statecast.rooms.EndReason;
import dev.statecast.rooms.Refusal;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.util.EnumSet;
import java.util.List;

/**
 * A server's rooms and their players by kind, and the requests that it refuses. It needs {@code
 * statecast-rooms}.
 */
@SuppressWarnings("exports") // Whoever has rooms reads their module.
public final class RoomMetrics extends StatecastMetrics {
  /** For the only world with rooms in a registry. */
  public RoomMetrics(RoomServer rooms) {
    this(rooms, Tags.empty());
  }

  /** With tags, as for {@link WorldMetrics#WorldMetrics(World, Iterable)}. */
  public RoomMetrics(RoomServer rooms, Iterable<Tag> tags) {
    super(new RoomSampler(rooms, tags));
  }

  private static final class RoomSampler extends Sampler {
    private final RoomServer rooms;
    private int knownKinds;

    RoomSampler(RoomServer rooms, Iterable<Tag> tags) {
      super(rooms.world(), tags);
      this.rooms = rooms;
      Description refused = meter("rooms.refusals", "Clients' requests that were refused");
      // Only a client finds these two.
      for (Refusal reason :
          EnumSet.complementOf(EnumSet.of(Refusal.DISCONNECTED, Refusal.TIMEOUT))) {
        counter(refused.tag("reason", reason), () -> rooms.refusals(reason));
      }
      addNewKinds();
    }

    @Override
    public void enterTick() {
      addNewKinds();
    }

    private void addNewKinds() {
      List<RoomKind<?>> kinds = rooms.kinds();
      while (knownKinds < kinds.size()) {
        add(kinds.get(knownKinds++));
      }
    }

    private void add(RoomKind<?> kind) {
      String name = kind.name();
      gauge(meter("rooms.open", "Open rooms").tag("kind", name), kind::roomCount);
      gauge(meter("rooms.players", "Seats that are taken").tag("kind", name), kind::playerCount);
      // Prometheus reserves names that end in "created".
      counter(
          meter("rooms.opened", "Rooms that were created").tag("kind", name), kind::createdRooms);
      Description ended = meter("rooms.ended", "Rooms that have ended").tag("kind", name);
      for (EndReason cause : EndReason.values()) {
        counter(ended.tag("cause", cause), () -> kind.endedRooms(cause));
      }
    }
  }
}
