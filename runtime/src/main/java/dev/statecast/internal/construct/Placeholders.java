package dev.statecast.internal.construct;

import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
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
      Object array = Array.newInstance(type.getComponentType(), 1);
      Array.set(array, 0, standIn(type.getComponentType(), depth));
      return array;
    } else if (type.isEnum()) {
      return Arrays.stream(Objects.requireNonNull(type.getEnumConstants()))
          .findFirst()
          .orElse(null);
    }
    Optional<?> common =
        Stream.of(
                "",
                Optional.empty(),
                new ArrayList<>(),
                new LinkedHashSet<>(),
                new LinkedHashMap<>(),
                new ArrayDeque<>(),
                new Random(),
                new UUID(0, 0))
            .filter(type::isInstance)
            .findFirst();
    if (common.isPresent()) {
      return common.get();
    } else if (type.isInterface()) {
      // A comparator that finds everything equal would empty a sorted collection.
      return type == Comparator.class ? null : idle(type);
    }
    // No other class of the JDK is constructed: it may open a file or a socket.
    boolean mayConstruct = depth < MAX_DEPTH && !type.getName().startsWith("java");
    return mayConstruct ? Instantiator.ofAnyConstructor(type, depth + 1).tryCreate() : null;
  }

  /** A listener or a strategy whose methods do nothing, and return zero or null. */
  private static @Nullable Object idle(Class<?> type) {
    Object identity = new Object();
    try {
      return Proxy.newProxyInstance(
          type.getClassLoader(),
          new Class<?>[] {type},
          (proxy, method, arguments) -> {
            if (method.getDeclaringClass() != Object.class) {
              return method.getReturnType() == void.class ? null : zero(method.getReturnType());
            }
            return method.getName().equals("equals")
                ? proxy == arguments[0]
                : method.invoke(identity);
          });
    } catch (IllegalArgumentException isSealed) {
      return null;
    }
  }
}
