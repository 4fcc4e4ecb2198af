package dev.statecast.internal.save;

import dev.statecast.internal.value.Handle;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** The references from one save to actors that another server of its cluster saves. */
final class ForeignHandles {
  /** Its number is negative, and only keeps a map's keys apart. */
  static final class Foreign extends Handle {
    final UUID name;

    private Foreign(int number, UUID name) {
      super(number, null);
      this.name = name;
    }

    static boolean isNumber(int number) {
      return number < Integer.MIN_VALUE / 2;
    }

    @Override
    public String toString() {
      return "{\"" + JsonKeys.NAME + "\": \"" + name + "\"}";
    }
  }

  private final Map<UUID, Handle> byName = new HashMap<>();

  Handle of(UUID name) {
    return byName.computeIfAbsent(
        name, same -> new Foreign(Integer.MIN_VALUE + byName.size(), name));
  }
}
