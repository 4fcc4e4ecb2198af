package dev.statecast.rooms;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A room's options. Clients choose them and others are sent them, so they are kept small. */
final class Options {
  private static final int MAX_ENTRIES = 32;
  private static final int MAX_CHARS = 2048;

  private Options() {}

  /** A sorted copy that cannot be changed. Throws a {@link RoomException} if they are bad. */
  static Map<String, String> checked(@Nullable Map<String, String> options) {
    if (options == null || options.size() > MAX_ENTRIES) {
      throw bad("must be a map of at most " + MAX_ENTRIES + " entries");
    }
    long chars = 0;
    for (Map.Entry<String, String> option : options.entrySet()) {
      if (option.getKey() == null || option.getValue() == null) {
        throw bad("cannot hold a null");
      }
      chars += option.getKey().length() + (long) option.getValue().length();
    }
    if (chars > MAX_CHARS) {
      throw bad("have " + chars + " characters, and may have " + MAX_CHARS);
    }
    return Collections.unmodifiableMap(new TreeMap<>(options));
  }

  private static RoomException bad(String why) {
    return new RoomException(Refusal.BAD_OPTIONS, "the options " + why);
  }
}
