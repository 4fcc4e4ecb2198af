package dev.statecast.internal.value;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.wire.Utf8;
import java.util.Base64;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Prints stored values as JSON on one line. What was never set is left out. */
public final class JsonPrinter {
  private final StringBuilder out = new StringBuilder();

  private BiConsumer<Declaration, Member> onClass = (choices, chosen) -> {};

  private JsonPrinter() {}

  /** One row as an object. */
  public static String print(Rows rows, int row) {
    JsonPrinter printer = new JsonPrinter();
    printer.printRow(rows, row);
    return printer.out.toString();
  }

  /** One value. */
  public static String print(Rows rows, int row, Field field) {
    JsonPrinter printer = new JsonPrinter();
    printer.printValue(rows, row, field);
    return printer.out.toString();
  }

  /** One value. The listener hears of each class in it, with those that it was chosen from. */
  public static String print(
      Rows rows, int row, Field field, BiConsumer<Declaration, Member> onClass) {
    JsonPrinter printer = new JsonPrinter();
    printer.onClass = onClass;
    printer.printValue(rows, row, field);
    return printer.out.toString();
  }

  /** Text as a JSON string, in which it cannot pass for a line of a log or for markup. */
  public static String quote(String raw) {
    String text = Utf8.wellFormed(raw);
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || c == '<') {
        quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }

  private void printRow(Rows rows, int row) {
    out.append('{');
    for (Field field : rows.layout.fields) {
      boolean isNoSubclass = field == rows.layout.subclass && rows.object(row, field) == null;
      if (rows.stamp(row, field) != 0 && !isNoSubclass) {
        separate();
        out.append(quote(field.member.name())).append(": ");
        printValue(rows, row, field);
      }
    }
    out.append('}');
  }

  private void printValue(Rows rows, int row, Field field) {
    if (field.codec instanceof EnumCodec codec) {
      Member constant = codec.constant((int) rows.bits(row, field));
      printLeaf(constant == null ? null : constant.name());
      if (constant != null && constant.source() != null) {
        onClass.accept(codec.declaration, constant);
      }
    } else if (field.words > 0) {
      printLeaf(Values.box(field.type.kind(), rows.bits(row, field)));
    } else if (rows.object(row, field) instanceof ListValue list) {
      printList(list);
    } else if (rows.object(row, field) instanceof MapValue map) {
      printMap(map, field.type);
    } else if (rows.object(row, field) instanceof Rows struct) {
      printRow(struct, 0);
    } else {
      printLeaf(rows.object(row, field));
    }
  }

  private void printList(ListValue list) {
    out.append(list.isComplete() ? "[" : "{\"size\": " + list.size());
    for (int slot = 0; slot < list.size(); slot++) {
      if (list.isComplete() || list.stamp(slot, list.element) != 0) {
        separate();
        out.append(list.isComplete() ? "" : "\"" + slot + "\": ");
        printValue(list, slot, list.element);
      }
    }
    out.append(list.isComplete() ? ']' : '}');
  }

  /** A key may be any value, so a map is an array of pairs. */
  private void printMap(MapValue map, WireType type) {
    boolean pairs = type.kind() == WireType.Kind.MAP;
    out.append(map.isComplete() ? "[" : "{\"changed\": [");
    for (MapEntry entry : map.entries()) {
      separate();
      out.append(pairs ? "[" : "");
      for (Field part : entry.layout.fields) {
        out.append(part.index == 0 ? "" : ", ");
        printValue(entry, 0, part);
      }
      out.append(pairs ? "]" : "");
    }
    out.append(']');
    if (!map.isComplete()) {
      out.append(", \"removed\": [");
      for (MapEntry removed : map.tombstones) {
        separate();
        printValue(removed, 0, removed.key());
      }
      out.append("]}");
    }
  }

  private void printLeaf(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      out.append(quote(Base64.getEncoder().encodeToString(bytes)));
    } else if (value instanceof Character c) {
      out.append((int) c.charValue());
    } else if (value instanceof String
        || (value instanceof Number number && !Double.isFinite(number.doubleValue()))) {
      out.append(quote(value.toString()));
    } else {
      out.append(value);
    }
  }

  private void separate() {
    char last = out.charAt(out.length() - 1);
    out.append(last == '{' || last == '[' ? "" : ", ");
  }
}
