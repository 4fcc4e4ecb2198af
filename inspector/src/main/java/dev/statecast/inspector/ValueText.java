package dev.statecast.inspector;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.EnumCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A stored value as pieces of text for the page to colour, cut short however large it is. */
final class ValueText {
  static final int MAX_CHARS = 1000;

  /**
   * @param kind "mark", "key", "plain", "text" for a string, or "actor" for a NetId
   */
  record Piece(String kind, String text) {}

  private final List<Piece> pieces = new ArrayList<>();
  private int room = MAX_CHARS;

  private ValueText() {}

  static List<Piece> of(Rows rows, int row, Field field) {
    ValueText text = new ValueText();
    text.value(rows, row, field);
    return List.copyOf(text.pieces);
  }

  static String cut(String text, int maxChars) {
    if (text.length() <= maxChars) {
      return text;
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(maxChars)) && maxChars > 0;
    return text.substring(0, splitsPair ? maxChars - 1 : maxChars) + "…";
  }

  private void value(Rows rows, int row, Field field) {
    if (field.codec instanceof EnumCodec codec) {
      Member constant = codec.constant((int) rows.bits(row, field));
      add("plain", constant == null ? "null" : constant.name());
    } else if (field.words > 0) {
      leaf(Values.box(field.type.kind(), rows.bits(row, field)));
    } else if (rows.object(row, field) instanceof ListValue list) {
      series("[", list.size(), slot -> value(list, slot, list.element), "]");
    } else if (rows.object(row, field) instanceof MapValue map) {
      List<MapEntry> entries = map.entries();
      series("{", entries.size(), i -> entry(entries.get(i)), "}");
    } else if (rows.object(row, field) instanceof Rows struct) {
      struct(struct, field.type.kind());
    } else {
      leaf(rows.object(row, field));
    }
  }

  private void struct(Rows struct, WireType.Kind kind) {
    List<Field> fields = new ArrayList<>(List.of(struct.layout.fields));
    if (kind == WireType.Kind.OPTIONAL) {
      value(struct, 0, fields.get(0));
      return;
    }
    // A sealed type has only its current case set.
    fields.removeIf(field -> struct.stamp(0, field) == 0);
    series("(", fields.size(), i -> member(struct, fields.get(i)), ")");
  }

  private void member(Rows struct, Field field) {
    add("key", field.member.name() + " ");
    value(struct, 0, field);
  }

  private void entry(MapEntry entry) {
    value(entry, 0, entry.key());
    Field value = entry.value();
    if (value != null) {
      add("mark", ": ");
      value(entry, 0, value);
    }
  }

  private void series(String open, int count, IntConsumer element, String close) {
    add("mark", open);
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        add("mark", ", ");
      }
      if (room <= 0) {
        add("mark", "… " + (count - i) + " more");
        break;
      }
      element.accept(i);
    }
    add("mark", close);
  }

  private void leaf(@Nullable Object value) {
    int left = Math.max(0, room);
    if (value instanceof Handle handle) {
      add("actor", Integer.toUnsignedString(handle.netId));
    } else if (value instanceof String || value instanceof Character) {
      add("text", cut(value.toString(), left));
    } else if (value instanceof byte[] bytes) {
      int shown = Math.min(bytes.length, left / 3);
      add("key", bytes.length + " bytes ");
      add("plain", HexFormat.ofDelimiter(" ").formatHex(bytes, 0, shown));
      add("mark", shown < bytes.length ? "…" : "");
    } else {
      add("plain", String.valueOf(value));
    }
  }

  private void add(String kind, String text) {
    pieces.add(new Piece(kind, text));
    room -= text.length();
  }
}
