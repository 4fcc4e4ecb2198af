package dev.statecast.rooms;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A room in a client's {@linkplain RoomClient#list list}. It is a replica, so {@code onSpawn},
 * {@code onUpdate} and {@code onDespawn} hear of rooms that open, change and end.
 */
@Replicated(dormant = true)
public final class RoomInfo {
  @ReplicatedProperty long id;
  @ReplicatedProperty String kind = "";
  @ReplicatedProperty Map<String, String> options = new TreeMap<>();
  @ReplicatedProperty int players;
  @ReplicatedProperty int capacity;
  @ReplicatedProperty boolean locked;

  RoomInfo() {}

  /** What to pass to {@link RoomClient#join}. */
  public long id() {
    return id;
  }

  /** The name of its kind. */
  public String kind() {
    return kind;
  }

  /** Its options, which another player may have chosen. */
  public Map<String, String> options() {
    return Collections.unmodifiableMap(options);
  }

  /** How many seats are taken. */
  public int players() {
    return players;
  }

  /** How many seats it has. */
  public int capacity() {
    return capacity;
  }

  /** Whether it takes no more players for now. */
  public boolean isLocked() {
    return locked;
  }
}
