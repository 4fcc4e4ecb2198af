package dev.statecast.testkit;

import static java.util.stream.Collectors.joining;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.EnumCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A property's value in a form that compares and prints, whatever its Java type. */
sealed interface Value {
  Value NULL = new Leaf("null", true);

  /** A reference whose target the holder cannot see. Some collections leave it out. */
  Value OUT_OF_SIGHT = new Leaf("null", true);

  /** Whether a replica's value is right for this one. */
  boolean isMatchedBy(Value actual);

  /** Whether it is zero or null, or what stands for that in a final field. */
  boolean isBlank();

  /** Whether it is or holds, at any depth, a reference that is {@link #OUT_OF_SIGHT}. */
  boolean lacksActor();

  static Value of(Rows rows, int row, Field field, Function<Snapshot.Target, Value> references) {
    if (field.codec instanceof EnumCodec codec) {
      Member constant = codec.constant((int) rows.bits(row, field));
      return constant == null ? NULL : new Leaf(constant.name(), false);
    } else if (field.words > 0) {
      return Leaf.ofBits(field.type.kind(), rows.bits(row, field));
    }
    Object stored = rows.object(row, field);
    if (stored == null) {
      return NULL;
    } else if (stored instanceof Snapshot.Target target) {
      return references.apply(target);
    } else if (stored instanceof String text) {
      return new Leaf(JsonPrinter.quote(text), text.isEmpty());
    } else if (stored instanceof byte[] bytes) {
      return new Leaf(Arrays.toString(bytes), Arrays.equals(bytes, new byte[bytes.length]));
    } else if (stored instanceof ListValue list) {
      List<Value> elements = new ArrayList<>();
      for (int slot = 0; slot < list.size(); slot++) {
        elements.add(of(list, slot, list.element, references));
      }
      return new Sequence(elements);
    } else if (stored instanceof MapValue map) {
      return Keyed.of(map, references);
    } else if (stored instanceof Rows struct) {
      Map<String, Value> fields = new LinkedHashMap<>();
      for (Field each : struct.layout.fields) {
        fields.put(each.member.name(), of(struct, 0, each, references));
      }
      return new Struct(fields);
    }
    return Leaf.ofBits(field.type.kind(), Values.bitsOf(stored));
  }

  /** A value that is equal to another when their texts are. */
  record Leaf(String text, boolean isBlank) implements Value {
    static Leaf ofBits(WireType.Kind kind, long bits) {
      Object box = Values.box(kind, bits);
      String text = box instanceof Character ? "char " + bits : box.toString();
      return new Leaf(text.equals("NaN") ? "NaN 0x" + Long.toHexString(bits) : text, bits == 0);
    }

    @Override
    public boolean isMatchedBy(Value actual) {
      return equals(actual);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // It equals NULL, as which it arrives.
    public boolean lacksActor() {
      return this == OUT_OF_SIGHT;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** A property whose getter or adapter threw. */
  record Unreadable(String why) implements Value {
    @Override
    public boolean isMatchedBy(Value actual) {
      return false;
    }

    @Override
    public boolean isBlank() {
      return false;
    }

    @Override
    public boolean lacksActor() {
      return false;
    }

    @Override
    public String toString() {
      return "unreadable (" + why + ")";
    }
  }

  /** A list, queue or array. */
  record Sequence(List<Value> elements) implements Value {
    @Override
    public boolean isMatchedBy(Value actual) {
      if (!(actual instanceof Sequence other)) {
        return false;
      }
      int spare = elements.size() - other.elements.size();
      int next = 0;
      for (Value element : elements) {
        if (next < other.elements.size() && element.isMatchedBy(other.elements.get(next))) {
          next++;
        } else if (!mayBeLeftOut(element) || spare-- == 0) {
          return false;
        }
      }
      return next == other.elements.size();
    }

    @Override
    public boolean isBlank() {
      return elements.stream().allMatch(Value::isBlank);
    }

    @Override
    public boolean lacksActor() {
      return elements.stream().anyMatch(Value::lacksActor);
    }

    @Override
    public String toString() {
      return elements.toString();
    }
  }

  /** A struct, an optional value or a union. Another version may have other fields. */
  record Struct(Map<String, Value> fields) implements Value {
    @Override
    public boolean isMatchedBy(Value actual) {
      // A record or an adapter may refuse to be built without the actor.
      if (actual.equals(NULL)) {
        return lacksActor();
      }
      return actual instanceof Struct other
          && fields.entrySet().stream()
              .allMatch(
                  field -> {
                    Value theirs = other.fields.get(field.getKey());
                    return theirs == null || field.getValue().isMatchedBy(theirs);
                  });
    }

    @Override
    public boolean isBlank() {
      return fields.values().stream().allMatch(Value::isBlank);
    }

    @Override
    public boolean lacksActor() {
      return fields.values().stream().anyMatch(Value::lacksActor);
    }

    @Override
    public String toString() {
      return fields.toString();
    }
  }

  /**
   * A map, or a set as a map to {@link #NULL}.
   *
   * @param partial the entries whose keys lack an actor, which a replica may go without
   */
  record Keyed(
      Map<Value, Value> entries,
      List<Map.Entry<Value, Value>> partial,
      boolean ordered,
      boolean isSet)
      implements Value {
    static Keyed of(MapValue map, Function<Snapshot.Target, Value> references) {
      Map<Value, Value> entries = new LinkedHashMap<>();
      List<Map.Entry<Value, Value>> partial = new ArrayList<>();
      boolean isSet = true;
      for (MapEntry entry : map.entries()) {
        Field field = entry.value();
        isSet = field == null;
        Value key = Value.of(entry, 0, entry.key(), references);
        Value value = field == null ? NULL : Value.of(entry, 0, field, references);
        if (key.lacksActor()) {
          partial.add(Map.entry(key, value));
        } else {
          entries.put(key, value);
        }
      }
      return new Keyed(entries, partial, map.isOrdered(), isSet);
    }

    @Override
    public boolean isMatchedBy(Value actual) {
      if (!(actual instanceof Keyed other)) {
        return false;
      }
      List<Value> expectedOrder = new ArrayList<>();
      for (Map.Entry<Value, Value> entry : entries.entrySet()) {
        Value theirs = other.entries.get(entry.getKey());
        if (theirs == null
            ? !mayBeLeftOut(entry.getValue())
            : !entry.getValue().isMatchedBy(theirs)) {
          return false;
        } else if (theirs != null) {
          expectedOrder.add(entry.getKey());
        }
      }
      List<Value> actualOrder = new ArrayList<>();
      for (Map.Entry<Value, Value> entry : other.entries.entrySet()) {
        if (entries.containsKey(entry.getKey())) {
          actualOrder.add(entry.getKey());
        } else if (!isPartial(entry.getKey(), entry.getValue())) {
          return false;
        }
      }
      return !ordered || !other.ordered || expectedOrder.equals(actualOrder);
    }

    @Override
    public boolean isBlank() {
      return entries.isEmpty();
    }

    @Override
    public boolean lacksActor() {
      return !partial.isEmpty() || entries.values().stream().anyMatch(Value::lacksActor);
    }

    @Override
    public String toString() {
      return entries.entrySet().stream()
          .map(entry -> isSet ? entry.getKey().toString() : entry.toString())
          .collect(joining(", ", "{", "}"));
    }

    private boolean isPartial(Value key, Value value) {
      return !key.equals(NULL)
          && partial.stream()
              .anyMatch(
                  each -> each.getKey().isMatchedBy(key) && each.getValue().isMatchedBy(value));
    }
  }

  private static boolean mayBeLeftOut(Value value) {
    return value.lacksActor() && value.isMatchedBy(NULL);
  }
}
