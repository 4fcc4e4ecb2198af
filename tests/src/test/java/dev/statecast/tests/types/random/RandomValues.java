package dev.statecast.tests.types.random;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/** Makes random values. Most come from a small range, so that keys and old values come back. */
@SuppressWarnings({"unchecked", "rawtypes"}) // Reflection knows the types; the compiler cannot.
final class RandomValues {
  private static final int MAX_DEPTH = 7;
  private static final List<Class<?>> IMPLEMENTATIONS =
      List.of(
          ArrayList.class,
          LinkedList.class,
          LinkedHashSet.class,
          TreeSet.class,
          LinkedHashMap.class,
          TreeMap.class);
  private static final double[] ODD_NUMBERS = {
    -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Float.MIN_VALUE, Float.MAX_VALUE
  };
  private static final List<String> TEXTS = List.of("", "a", "größe", "\0", "\uD83D\uDC09");

  private final Random random;
  private final List<Object> actors;

  /** References are drawn from {@code actors}, which may change. */
  RandomValues(Random random, List<Object> actors) {
    this.random = random;
    this.actors = actors;
  }

  /** A value, or sometimes null. */
  Object any(JavaType type, int depth) {
    boolean isNull = !type.raw.isPrimitive() && (depth > MAX_DEPTH || random.nextInt(8) == 0);
    return isNull ? null : some(type, depth);
  }

  /** Adds an element or an entry, unless the collection refuses the null that was drawn. */
  void add(JavaType type, Object collection, int depth) {
    Object value = any(type.arguments.get(type.arguments.size() - 1), depth + 1);
    if (value == null && !type.holdsNulls()) {
      return;
    } else if (collection instanceof Map map) {
      Object key = any(type.arguments.get(0), depth + 1);
      if (key != null || type.is(HashMap.class) || type.raw == Map.class) {
        map.put(key, value);
      }
    } else {
      ((Collection) collection).add(value);
    }
  }

  /** A value that is null only if no actor fits. */
  Object some(JavaType type, int depth) {
    if (type.isReference()) {
      List<Object> fitting = actors.stream().filter(type.raw::isInstance).toList();
      return fitting.isEmpty() ? null : pick(fitting);
    } else if (type.raw.isEnum()) {
      return pick(Arrays.asList(type.raw.getEnumConstants()));
    } else if (type.raw.isArray()) {
      Object array = Array.newInstance(type.raw.getComponentType(), random.nextInt(4));
      for (int i = 0; i < Array.getLength(array); i++) {
        Array.set(array, i, any(type.arguments.get(0), depth + 1));
      }
      return array;
    } else if (type.is(Collection.class) || type.is(Map.class)) {
      Object collection = empty(type);
      for (int i = random.nextInt(4); i > 0; i--) {
        add(type, collection, depth);
      }
      return collection;
    } else if (type.is(Optional.class)) {
      return Optional.ofNullable(any(type.arguments.get(0), depth + 1));
    }
    return type.isFromJdk()
        ? scalar(MethodType.methodType(type.raw).wrap().returnType())
        : data(type, depth);
  }

  private Object data(JavaType type, int depth) {
    if (type.raw.isSealed()) {
      return data(JavaType.of(pick(List.of(type.raw.getPermittedSubclasses()))), depth);
    } else if (type.raw.isRecord()) {
      return type.construct(
          type.slots().stream().map(slot -> any(slot.type(), depth + 1)).toArray());
    }
    Object struct = type.construct();
    for (JavaType.Slot slot : type.slots()) {
      if (!slot.isFinal()) {
        slot.set(struct, any(slot.type(), depth + 2));
      }
    }
    return struct;
  }

  static Object empty(JavaType type) {
    if (type.is(EnumSet.class)) {
      return EnumSet.noneOf((Class) type.arguments.get(0).raw);
    } else if (type.is(EnumMap.class)) {
      return new EnumMap(type.arguments.get(0).raw);
    } else if (!type.raw.isInterface()) {
      return type.construct();
    }
    return JavaType.of(
            IMPLEMENTATIONS.stream().filter(type.raw::isAssignableFrom).findFirst().orElseThrow())
        .construct();
  }

  private Object scalar(Class<?> type) {
    long number = random.nextInt(3) == 0 ? random.nextLong() : random.nextInt(5) - 1;
    double real =
        random.nextInt(4) == 0 ? ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)] : (double) number;
    return switch (type.getSimpleName()) {
      case "Boolean" -> number % 2 == 0;
      case "Byte" -> (byte) number;
      case "Short" -> (short) number;
      case "Character" -> (char) number;
      case "Integer" -> (int) number;
      case "Long" -> number;
      case "Float" -> (float) real;
      case "Double" -> real;
      case "String" -> random.nextBoolean() ? pick(TEXTS) : Long.toString(number);
      case "UUID" -> new UUID(number, -number);
      case "Instant" -> Instant.ofEpochSecond(number >> 10, number % 1_000_000_000);
      case "Duration" -> Duration.ofNanos(number);
      case "BitSet" -> BitSet.valueOf(new long[] {number, 0, number >> 3});
      default -> throw new IllegalArgumentException("no values of " + type);
    };
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
