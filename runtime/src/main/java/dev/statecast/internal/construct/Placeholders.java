package dev.statecast.internal.construct;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments for a constructor's parameters that have no property. */
final class Placeholders {
  /** How deep a stand-in's own arguments are made. */
  private static final int MAX_DEPTH = 3;

  private static final List<Class<?>> NUMBERS =
      List.of(
          byte.class,
          Byte.class,
          short.class,
          Short.class,
          int.class,
          Integer.class,
          long.class,
          Long.class,
          float.class,
          Float.class,
          double.class,
          Double.class,
          char.class,
          Character.class,
          boolean.class,
          Boolean.class);

  /** For each pair of {@link #NUMBERS}. */
  private static final List<Object> ONES = List.of((byte) 1, (short) 1, 1, 1L, 1f, 1d, ' ', false);

  private Placeholders() {}

  /** Zero, false or null. */
  static @Nullable Object zero(Class<?> type) {
    return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
  }

  /** For a constructor that refuses zero or null: one, an empty value, or a new object. */
  static @Nullable Object standIn(Class<?> type, int depth) {
    if (NUMBERS.contains(type)) {
      return ONES.get(NUMBERS.indexOf(type) / 2);
    } else if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), 0);
    } else if (type.isEnum()) {
      return Arrays.stream(Objects.requireNonNull(type.getEnumConstants()))
          .findFirst()
          .orElse(null);
    } else if (type.getName().startsWith("java.")) {
      // Other classes of the JDK are not constructed: they may open a file or a socket.
      return Stream.of(
              "",
              Optional.empty(),
              new ArrayList<>(),
              new LinkedHashSet<>(),
              new LinkedHashMap<>(),
              new ArrayDeque<>(),
              new Random(),
              new UUID(0, 0))
          .filter(type::isInstance)
          .findFirst()
          .orElse(null);
    }
    return depth < MAX_DEPTH ? Instantiator.ofAnyConstructor(type, depth + 1).tryCreate() : null;
  }
}
