package dev.statecast.rooms;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A kind's public rooms that would take a player, by id and by each of their options. */
final class FreeRooms<S> {
  private final NavigableMap<Long, Room<S>> all = new TreeMap<>();
  private final Map<String, NavigableMap<Long, Room<S>>> byOption = new HashMap<>();

  boolean has(Room<S> room) {
    return all.containsKey(room.id());
  }

  void add(Room<S> room) {
    if (all.put(room.id(), room) == null) {
      for (Map.Entry<String, String> option : room.options().entrySet()) {
        byOption.computeIfAbsent(keyOf(option), same -> new TreeMap<>()).put(room.id(), room);
      }
    }
  }

  /** Call it before the room's options change. */
  void remove(Room<S> room) {
    if (all.remove(room.id()) != null) {
      for (Map.Entry<String, String> option : room.options().entrySet()) {
        String key = keyOf(option);
        Map<Long, Room<S>> others = Objects.requireNonNull(byOption.get(key));
        others.remove(room.id());
        if (others.isEmpty()) {
          byOption.remove(key);
        }
      }
    }
  }

  /** Those that have the rarest of some options, by id. Not a copy. */
  NavigableMap<Long, Room<S>> candidates(Map<String, String> wanted) {
    NavigableMap<Long, Room<S>> fewest = all;
    for (Map.Entry<String, String> option : wanted.entrySet()) {
      NavigableMap<Long, Room<S>> rooms =
          byOption.getOrDefault(keyOf(option), Collections.emptyNavigableMap());
      fewest = rooms.size() < fewest.size() ? rooms : fewest;
    }
    return fewest;
  }

  /** A text, since a hash map stays fast with those even if a client makes their hashes collide. */
  private static String keyOf(Map.Entry<String, String> option) {
    return option.getKey().length() + " " + option.getKey() + option.getValue();
  }
}
