package dev.statecast.internal.save;

import dev.statecast.internal.json.JsonException;
import dev.statecast.internal.json.JsonValue;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.Namesakes;
import dev.statecast.internal.schema.WireType.Kind;
import dev.statecast.internal.value.ClassCodec;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.EnumCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link JsonPrinter} printed into stored values, or throws {@link JsonException}. */
final class JsonValueReader {
  private static final int MAX_NAMES_OFFERED = 20;

  private final Context context;
  private final JsonClasses classes;
  private final Function<JsonValue, Handle> references;

  JsonValueReader(Context context, Function<JsonValue, Handle> references, JsonClasses classes) {
    this.classes = classes;
    this.context = context;
    this.references = references;
  }

  static int find(String name, List<? extends Entity> names, JsonValue where, String what) {
    int index = Renames.find(name, names);
    if (index == Renames.NONE) {
      Set<String> known = new TreeSet<>();
      names.forEach(each -> known.add(each.name()));
      String choices = known.size() > MAX_NAMES_OFFERED ? "" : "; the choices are " + known;
      throw where.error("there is no " + what + " " + JsonValue.quote(name) + choices);
    }
    return index;
  }

  /** An object's values, each at the index of its name. */
  static @Nullable JsonValue[] byName(JsonValue object, List<? extends Entity> names, String what) {
    return byName(object.members(), names, what);
  }

  private static @Nullable JsonValue[] byName(
      Map<String, JsonValue> members, List<? extends Entity> names, String what) {
    @Nullable JsonValue[] values = new JsonValue[names.size()];
    for (Map.Entry<String, JsonValue> member : members.entrySet()) {
      int index = find(member.getKey(), names, member.getValue(), what);
      if (values[index] != null) {
        throw member.getValue().error("it is also given under another of its names");
      }
      values[index] = member.getValue();
    }
    return values;
  }

  void read(JsonValue json, Rows rows, int row, Field field) {
    Kind kind = field.type.kind();
    if (json.isNull() && (field.words == 0 || kind == Kind.ENUM)) {
      rows.setZero(row, field, context);
    } else if (field.words > 0) {
      rows.setBits(row, field, bits(json, field), context);
    } else {
      rows.setObject(row, field, object(json, field), context);
    }
  }

  private long bits(JsonValue json, Field field) {
    return switch (field.type.kind()) {
      case BOOL -> json.bool() ? 1 : 0;
      case BYTE -> json.integer(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> json.integer(Short.MIN_VALUE, Short.MAX_VALUE);
      case CHAR -> json.integer(Character.MIN_VALUE, Character.MAX_VALUE);
      case INT -> json.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> json.integer(Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT -> json.floatBits();
      case DOUBLE -> json.doubleBits();
      default -> {
        Declaration choices = ((EnumCodec) field.codec).declaration;
        List<Member> constants = choices.members();
        int index =
            field.codec instanceof ClassCodec
                    || (!constants.isEmpty() && constants.get(0).source() != null)
                ? classes.findConstant(json, choices)
                : find(json.string(), constants, json, "constant");
        yield constants.get(index).number();
      }
    };
  }

  private Object object(JsonValue json, Field field) {
    Kind kind = field.type.kind();
    if (kind.isPrimitive()) {
      return Values.box(kind, bits(json, field));
    }
    return switch (kind) {
      case ACTOR -> references.apply(json);
      case STRING -> {
        checkLength(json, json.string().getBytes(StandardCharsets.UTF_8));
        yield json.string();
      }
      case BYTES -> checkLength(json, json.base64());
      default -> composite(json, field);
    };
  }

  private byte[] checkLength(JsonValue json, byte[] bytes) {
    if (bytes.length > context.limits.maxStringBytes()) {
      throw json.error("it is past " + context.stringLimit());
    }
    return bytes;
  }

  private Composite composite(JsonValue json, Field field) {
    if (!context.descend()) {
      throw json.error("it is past " + context.nestingLimit());
    }
    Composite value = ((CompositeCodec<?>) field.codec).create(context);
    if (value instanceof ListValue list) {
      List<JsonValue> elements = elements(json);
      list.beginWhole(elements.size(), context);
      for (int slot = 0; slot < elements.size(); slot++) {
        read(elements.get(slot), list, slot, list.element);
      }
    } else if (value instanceof MapValue map) {
      map.begin();
      elements(json).forEach(element -> readEntry(element, map));
      map.endCapture(true, context);
    } else {
      readMembers(json, (Rows) value, field.type.kind() == Kind.UNION);
    }
    context.ascend();
    return value;
  }

  private List<JsonValue> elements(JsonValue json) {
    if (json.elements().size() > context.limits.maxCollectionSize()) {
      throw json.error("it is past " + context.collectionLimit());
    }
    return json.elements();
  }

  private void readEntry(JsonValue json, MapValue map) {
    MapEntry entry = map.probe();
    List<JsonValue> parts = entry.value() == null ? List.of(json) : json.elements();
    if (parts.size() != entry.layout.fields.length) {
      throw json.error("expected a pair, [key, value]");
    }
    for (Field part : entry.layout.fields) {
      read(parts.get(part.index), entry, 0, part);
    }
    if (map.put(context) == null) {
      throw json.error("an earlier entry has the same key");
    }
  }

  private void readMembers(JsonValue json, Rows rows, boolean isUnion) {
    if (isUnion
        && (json.members().size() != 1 || json.members().values().iterator().next().isNull())) {
      throw json.error("expected exactly one case of " + rows.layout.name);
    }
    @Nullable JsonValue[] given =
        isUnion
            ? byName(json, rows.layout.members, "case")
            : byName(fieldsOf(json, rows.layout), rows.layout.members, "field");
    for (Field field : rows.layout.fields) {
      JsonValue value = given[field.index];
      if (value != null) {
        read(value, rows, 0, field);
      }
    }
  }

  /** A text from before a struct's subclass had its own mark has it below its superclasses. */
  private static Map<String, JsonValue> fieldsOf(JsonValue json, Layout struct) {
    Map.Entry<String, JsonValue> below = subclassIn(json);
    if (below == null
        || struct.name.contains("+")
        || (struct.subclass != null
            && Renames.find(below.getKey(), Conversion.inside(struct.subclass).members)
                != Renames.NONE)) {
      return json.members();
    }
    String own = Namesakes.simpleName(Member.classOf(struct.name).replace('.', '/'));
    Map<String, JsonValue> all = new LinkedHashMap<>(json.members());
    for (; below != null; below = subclassIn(below.getValue())) {
      all.remove(Member.SUBCLASS);
      all.putAll(below.getValue().members());
      if (Namesakes.simpleName(below.getKey()).equals(own)) {
        return all;
      }
    }
    return json.members();
  }

  private static Map.@Nullable Entry<String, JsonValue> subclassIn(JsonValue struct) {
    JsonValue cases = struct.members().get(Member.SUBCLASS);
    return cases == null || !cases.isObject() || cases.members().size() != 1
        ? null
        : cases.members().entrySet().stream()
            .filter(each -> each.getValue().isObject())
            .findFirst()
            .orElse(null);
  }
}
