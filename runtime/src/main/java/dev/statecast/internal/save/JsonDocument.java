package dev.statecast.internal.save;

import static dev.statecast.internal.value.JsonPrinter.quote;

import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import dev.statecast.internal.channel.ChannelInfo;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.placement.Placement.GridInfo;
import dev.statecast.internal.save.file.BlockReader;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.Namesakes;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints actors as JSON, one property to a line, from a world or from a save. */
public final class JsonDocument {
  private final StringBuilder out = new StringBuilder("{");
  private final Set<String> classes = new HashSet<>();

  /** The Java class behind each name of a class in the text, and behind its namesakes'. */
  private final Map<String, String> sources = new TreeMap<>();

  private int count;

  /** A reference to an actor that the document lacks, shown so that it does not pass for null. */
  private static final class Outside extends Handle {
    Outside(int targetNetId) {
      super(-targetNetId, null);
    }

    @Override
    public String toString() {
      return "{\"" + JsonKeys.NET_ID + "\": " + Integer.toUnsignedString(-netId) + "}";
    }
  }

  private JsonDocument(PlacementTable places, byte[] handovers) {
    addList(JsonKeys.CHANNELS, places.channels, JsonDocument::describe);
    addList(JsonKeys.GRIDS, places.grids, JsonDocument::describe);
    if (handovers.length > 0) {
      addMember(2, JsonKeys.HANDOVERS, base64(handovers));
    }
    key(2, JsonKeys.ACTORS).append('[');
  }

  static String ofFamily(Selector selector, ActorRecord root) {
    Selection selection = selector.family(root, Outside::new);
    JsonDocument document = new JsonDocument(selection.places, selection.handovers);
    for (int i = 0; i < selection.actors.size(); i++) {
      ActorRecord record = selection.record(i);
      Map<Field, String> values = new LinkedHashMap<>();
      for (Slot slot : selection.slots.savedOf(record.model())) {
        try {
          selection.readRow(record.actor(), slot);
        } catch (RuntimeException e) {
          throw new ReplicationException("cannot print " + slot.property.of(record) + ": " + e, e);
        }
        values.put(slot.field, document.print(slot.rows, slot.field));
        slot.clear();
      }
      Map<Field, String> first = new LinkedHashMap<>();
      for (Slot slot : selection.changedFirstValues(i).values()) {
        first.put(slot.field, document.print(slot.rows, slot.field));
      }
      document.addActor(
          record.model().name, selection.parents.get(i), selection.header(i), first, values);
    }
    return document.end(selection.slots.schema.detailed);
  }

  public static void printSave(InputStream in, Appendable to) throws IOException {
    // No world is at hand, and the one that saved may have raised its limits.
    Limits limits =
        Limits.defaults()
            .withMaxStringBytes(1 << 30)
            .withMaxCollectionSize(1 << 27)
            .withMaxNesting(256);
    SaveFile file = new SaveFile(BlockReader.read(in, limits), limits);
    JsonDocument document = new JsonDocument(file.places, file.handovers.toBytes());
    file.forEachActor(
        new Context(Handles.NONE, limits),
        (saved, parent, header, gaps, reader) -> {
          Map<Field, String> values = new LinkedHashMap<>();
          Map<Field, String> first = new LinkedHashMap<>();
          int place = 0;
          for (Layout layout : saved.layouts()) {
            Rows rows = new Rows(layout, 1);
            for (Field field : layout.fields) {
              Rows firstValue = file.firstValue(field);
              if (firstValue != null) {
                first.put(field, document.print(firstValue, field));
              }
              if (!gaps.has(place++)) {
                reader.read(rows, 0, field);
                values.put(field, document.print(rows, field));
              }
            }
          }
          document.addActor(saved.name(), parent, header, first, values);
          to.append(document.out);
          document.out.setLength(0);
        });
    to.append(document.end(file.schema.description));
  }

  private String print(Rows rows, Field field) {
    return JsonPrinter.print(rows, 0, field, this::noteValue);
  }

  private void noteValue(Declaration choices, Member chosen) {
    if (!sources.containsKey(JsonClasses.keyOf(choices, chosen.name()))) {
      for (Member each : new Namesakes<>(choices.members()).of(chosen.name())) {
        noteSource(JsonClasses.keyOf(choices, each.name()), each);
      }
    }
  }

  private void addActor(
      String className,
      int parent,
      ActorHeader header,
      Map<Field, String> first,
      Map<Field, String> values) {
    out.append(count++ == 0 ? "\n    {" : ",\n    {");
    key(6, JsonKeys.ID).append(count).append(',');
    classes.add(className);
    key(6, JsonKeys.CLASS).append(quote(className)).append(',');
    if (parent != 0) {
      key(6, JsonKeys.PARENT).append(parent).append(',');
    }
    addHeader(header);
    // A property that a subclass's hides goes by its class and its name.
    Map<String, Field> lowest = new HashMap<>();
    first.keySet().forEach(field -> lowest.put(field.member.name(), field));
    values.keySet().forEach(field -> lowest.put(field.member.name(), field));
    if (!first.isEmpty()) {
      addValues(JsonKeys.FIRST_VALUES, first, lowest);
      out.append(',');
    }
    addValues(JsonKeys.PROPERTIES, values, lowest);
    out.append("\n    }");
  }

  private void addValues(String key, Map<Field, String> values, Map<String, Field> lowest) {
    key(6, key).append('{');
    values.forEach(
        (field, value) -> {
          String name = field.member.name();
          key(8, lowest.get(name) == field ? name : field.path).append(value).append(',');
        });
    if (!values.isEmpty()) {
      out.setLength(out.length() - 1);
      newLine(6);
    }
    out.append('}');
  }

  private void addHeader(ActorHeader header) {
    Placement placement = header.placement();
    if (placement != null && (placement.grid() == null || !placement.channels().isEmpty())) {
      addMember(
          6, JsonKeys.CHANNELS, "[" + join(placement.channels(), each -> quote(each.name())) + "]");
    }
    if (placement != null && placement.grid() != null) {
      String grid = quote(placement.grid().name());
      addMember(
          6,
          JsonKeys.CELL,
          object(
              JsonKeys.GRID,
              grid,
              JsonKeys.COLUMN,
              placement.column(),
              JsonKeys.ROW,
              placement.row()));
    }
    addMember(6, JsonKeys.DORMANT, header.dormant());
    addMember(6, JsonKeys.HELD_AS, header.heldAs() == null ? null : quote(header.heldAs().name()));
    addMember(6, JsonKeys.HIDDEN, header.secrecy() == null ? null : quote(header.secrecy().name()));
    if (header.identity() != null) {
      WireWriter bytes = new WireWriter();
      header.identity().write(bytes);
      addMember(6, JsonKeys.IDENTITY, base64(bytes.toByteArray()));
    }
  }

  private <T> void addList(String name, List<T> elements, Function<T, String> printer) {
    if (!elements.isEmpty()) {
      String lines = elements.stream().map(printer).collect(Collectors.joining(",\n    "));
      addMember(2, name, "[\n    " + lines + "\n  ]");
    }
  }

  /** Leaves out a null. */
  private void addMember(int indent, String name, @Nullable Object json) {
    if (json != null) {
      key(indent, name).append(json).append(',');
    }
  }

  private static String describe(ChannelInfo channel) {
    return object(
        JsonKeys.NAME,
        quote(channel.name()),
        JsonKeys.TYPE,
        quote(channel.type()),
        JsonKeys.METADATA,
        object(channel.metadata()));
  }

  private static String describe(GridInfo grid) {
    return object(
        JsonKeys.NAME,
        quote(grid.name()),
        JsonKeys.CELL_SIZE,
        grid.cellSize(),
        JsonKeys.MARGIN,
        grid.margin());
  }

  /** An object on one line, from its keys and their values' JSON in turn. */
  private static String object(Object... parts) {
    StringJoiner members = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < parts.length; i += 2) {
      members.add("\"" + parts[i] + "\": " + parts[i + 1]);
    }
    return members.toString();
  }

  private static <T> String join(Collection<T> elements, Function<T, String> printer) {
    return elements.stream().map(printer).collect(Collectors.joining(", "));
  }

  private static String base64(byte[] bytes) {
    return quote(Base64.getEncoder().encodeToString(bytes));
  }

  private StringBuilder key(int indent, String name) {
    newLine(indent);
    return out.append(quote(name)).append(": ");
  }

  private void newLine(int indent) {
    out.append("\n        ", 0, 1 + indent);
  }

  private String end(Description schema) {
    out.append(count == 0 ? "]" : "\n  ]");

    classes.forEach(name -> noteSource(schema.require(Declaration.Kind.CLASS, name)));
    SavedSchema.namesakesOf(schema, classes).forEach(this::noteSource);
    if (!sources.isEmpty()) {
      out.append(',');
      key(2, JsonKeys.CLASSES).append(object(sources));
    }
    return out.append("\n}\n").toString();
  }

  private void noteSource(Entity type) {
    noteSource(type.name(), type);
  }

  private void noteSource(String key, Entity type) {
    String source = type.source();
    if (source != null) {
      sources.put(key, source);
    }
  }

  private static String object(Map<String, String> strings) {
    return "{"
        + join(strings.entrySet(), pair -> quote(pair.getKey()) + ": " + quote(pair.getValue()))
        + "}";
  }
}
