package dev.statecast.rooms;

import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The {@link RoomInfo}s, in a channel for each kind. They have a partition of their own, so that
 * the game's queries and saves do not meet them.
 */
final class Listings extends Partition {
  private final World world;
  private final Environment env;
  private final Map<Room<?>, RoomInfo> infos = new HashMap<>();
  private final Set<Room<?>> stale = new LinkedHashSet<>();

  Listings(World world, Environment env) {
    this.world = world;
    this.env = env;
  }

  Channel channelOf(RoomKind<?> kind) {
    return env.getIn(this, () -> world.channel(kind.name()));
  }

  void changed(Room<?> room) {
    if (room.code() == null) {
      stale.add(room);
    }
  }

  void update() {
    if (!stale.isEmpty()) {
      env.runIn(this, () -> stale.removeIf(this::update));
    }
  }

  /** Returns false if it must be tried again. */
  private boolean update(Room<?> room) {
    RoomInfo info = infos.get(room);
    if (!room.isOpen()) {
      if (infos.remove(room) != null && info != null) {
        world.despawn(info);
      }
      return true;
    } else if (info == null) {
      info = new RoomInfo();
      info.id = room.id();
      info.kind = room.kind().name();
      try {
        world.spawn(info, world.channel(info.kind));
      } catch (IllegalStateException noNetId) {
        // The tick must go on, for only that ends the room which has used them up.
        return false;
      }
      infos.put(room, info);
    }
    info.options = room.options();
    info.players = room.players().size();
    info.capacity = room.capacity();
    info.locked = room.isLocked();
    world.wake(info);
    return true;
  }

  @Override
  public boolean isPublic() {
    return true;
  }

  @Override
  public boolean isRunning() {
    return false;
  }

  /** None of the game's code runs here. */
  @Override
  public void fail() {}

  @Override
  public String toString() {
    return "the lists of rooms";
  }
}
