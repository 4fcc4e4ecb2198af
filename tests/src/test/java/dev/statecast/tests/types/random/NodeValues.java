package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * Reads what typescript/test/interop/tokens.ts writes into the declared Java types. The wire does
 * not say which class holds a value, so it is here that a sorted collection gets its order, and
 * that one which refuses null loses its away references. Nothing else is forgiven.
 */
@SuppressWarnings({"unchecked", "rawtypes"}) // Reflection knows the types; the compiler cannot.
final class NodeValues {
  private static final JavaType LONG = JavaType.of(long.class);

  private final Deque<String> words;
  private final Function<String, Object> actors;

  /** {@code actors} gives the Java object that is to stand for the client's name of an actor. */
  NodeValues(String text, Function<String, Object> actors) {
    words = new ArrayDeque<>(List.of(text.split(" ", -1)));
    this.actors = actors;
  }

  String word() {
    return words.remove();
  }

  /** An object of whichever of these classes the client has. */
  Object oneOf(List<Class<?>> classes) {
    String name = take("class");
    return fill(
        JavaType.of(
            classes.stream()
                .filter(each -> each.getSimpleName().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is none of " + classes))));
  }

  private Object read(JavaType type) {
    if (!type.raw.isPrimitive() && words.element().equals("null")) {
      words.remove();
      return null;
    } else if (type.isReference()) {
      String name = take("actor");
      Object actor = actors.apply(name);
      assertWithMessage("actor %s", name).that(actor).isInstanceOf(type.raw);
      return actor;
    } else if (type.raw.isEnum()) {
      return Enum.valueOf((Class) type.raw, string());
    } else if (type.raw == byte[].class) {
      return HexFormat.of().parseHex(take("bytes"));
    } else if (type.raw.isArray()) {
      Object array = Array.newInstance(type.raw.getComponentType(), count("list"));
      for (int i = 0; i < Array.getLength(array); i++) {
        Array.set(array, i, read(type.arguments.get(0)));
      }
      return array;
    } else if (type.is(Collection.class) || type.is(Map.class)) {
      return collection(type);
    } else if (type.is(Optional.class)) {
      take("class");
      return Optional.ofNullable(fields(name -> type.arguments.get(0)).get("value"));
    } else if (type.isFromJdk()) {
      return scalar(MethodType.methodType(type.raw).wrap().returnType());
    } else if (type.raw.isSealed()) {
      return oneOf(List.of(type.raw.getPermittedSubclasses()));
    } else if (type.raw.getSimpleName().equals("Bag")) {
      // Its adapter sends its one field.
      Object bag = type.construct();
      type.slots().forEach(items -> items.set(bag, read(items.type())));
      return bag;
    }
    assertThat(take("class")).startsWith(type.raw.getSimpleName());
    return fill(type);
  }

  private Object collection(JavaType type) {
    Object collection = RandomValues.empty(type);
    JavaType last = type.arguments.get(type.arguments.size() - 1);
    boolean isMap = type.is(Map.class);
    for (int left = count(isMap ? "map" : type.is(Set.class) ? "set" : "list"); left > 0; left--) {
      Object key = isMap ? read(type.arguments.get(0)) : null;
      Object value = read(last);
      if (value == null && last.isReference() && !type.holdsNulls() && !type.is(Set.class)) {
        continue;
      }
      boolean isNew;
      if (collection instanceof Map map) {
        isNew = !map.containsKey(key);
        map.put(key, value);
      } else {
        isNew = ((Collection) collection).add(value);
      }
      assertWithMessage("no key is there twice").that(isNew).isTrue();
    }
    return collection;
  }

  /** A field that the client lacks is zero or null. */
  private Object fill(JavaType type) {
    Map<String, JavaType> types = new HashMap<>();
    type.slots().forEach(slot -> types.put(slot.name(), slot.type()));
    Map<String, Object> values = fields(types::get);
    Function<JavaType.Slot, Object> valueOf =
        slot -> values.getOrDefault(slot.name(), slot.type().zero());
    if (type.raw.isRecord()) {
      return type.construct(type.slots().stream().map(valueOf).toArray());
    }
    Object made = type.construct();
    type.slots().forEach(slot -> slot.set(made, valueOf.apply(slot)));
    return made;
  }

  private Map<String, Object> fields(Function<String, JavaType> types) {
    Map<String, Object> values = new HashMap<>();
    for (int left = count("fields"); left > 0; left--) {
      String name = word();
      values.put(name, read(types.apply(name)));
    }
    return values;
  }

  private Object scalar(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "Boolean" -> Boolean.valueOf(take("boolean"));
      case "Byte" -> Byte.valueOf(take("number"));
      case "Short" -> Short.valueOf(take("number"));
      case "Integer" -> Integer.valueOf(take("number"));
      case "Long" -> Long.valueOf(take("bigint"));
      case "Double" -> Double.valueOf(take("number"));
      case "Float" -> {
        double number = Double.parseDouble(take("number"));
        assertThat((double) (float) number).isEqualTo(number);
        yield (float) number;
      }
      case "Character" -> {
        String text = string();
        assertThat(text).hasLength(1);
        yield text.charAt(0);
      }
      case "String" -> string();
      case "UUID" -> UUID.fromString(string());
      case "Instant" -> Instant.EPOCH.plus(duration("Instant"));
      case "Duration" -> duration("Duration");
      case "BitSet" -> BitSet.valueOf((long[]) read(JavaType.of(long[].class)));
      default -> throw new IllegalArgumentException("cannot read " + type);
    };
  }

  private Duration duration(String name) {
    assertThat(take("class")).isEqualTo(name);
    Map<String, Object> parts = fields(it -> it.equals("nanos") ? JavaType.of(int.class) : LONG);
    return Duration.ofSeconds((long) parts.get("seconds"), (int) parts.get("nanos"));
  }

  /** No charset, which would replace half of a surrogate pair. */
  private String string() {
    byte[] bytes = HexFormat.of().parseHex(take("string"));
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
  }

  private int count(String kind) {
    return Integer.parseInt(take(kind));
  }

  private String take(String kind) {
    String word = word();
    if (!word.startsWith(kind + ":")) {
      throw new AssertionError("the client has " + word + " in place of a " + kind);
    }
    return word.substring(kind.length() + 1);
  }
}
