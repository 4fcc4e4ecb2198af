package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.NetId;
import dev.statecast.ReplicationException;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Prints actors as JSON, one property to a line, from a world or from a save. */
public final class JsonDocument {
  static final String ACTORS = "actors";
  static final String ID = "id";
  static final String CLASS = "class";
  static final String PARENT = "parent";
  static final String PROPERTIES = "properties";
  static final String NET_ID = "netId";

  private final StringBuilder out = new StringBuilder("{\n  \"" + ACTORS + "\": [");
  private int count;

  /** A reference to an actor that the document lacks, shown so that it does not pass for null. */
  private static final class Outside extends Handle {
    private final int targetNetId;

    Outside(Object actor, int targetNetId) {
      super(0, actor);
      this.targetNetId = targetNetId;
    }

    @Override
    public String toString() {
      return "{\"" + NET_ID + "\": " + Integer.toUnsignedString(targetNetId) + "}";
    }
  }

  private JsonDocument() {}

  public static String ofFamily(Engine engine, Object root) {
    engine.components.update(engine.actors.require(root));
    Selection selection =
        new Selection(
            engine.schema,
            1,
            actor -> {
              int netId = engine.actors.netId(actor);
              return netId == NetId.NONE ? null : new Outside(actor, netId);
            });
    selection.addFamily(engine.actors.require(root));
    JsonDocument document = new JsonDocument();
    Slots slots = new Slots(engine.schema, new Context(selection, engine.limits));
    for (Object actor : selection.actors) {
      Entry entry = engine.actors.require(actor);
      Map<Field, String> values = new LinkedHashMap<>();
      for (Slot slot : slots.savedOf(entry.model())) {
        try {
          slot.readRow(entry.actor());
        } catch (RuntimeException e) {
          throw new ReplicationException(
              "cannot print " + slot.field.path + " of " + entry + ": " + e, e);
        }
        values.put(slot.field, JsonPrinter.print(slot.rows, 0, slot.field));
        slot.clear();
      }
      document.addActor(entry.model().name, selection.parent(document.count), values);
    }
    return document.end();
  }

  public static void printSave(InputStream in, Appendable to) throws IOException {
    // No world is at hand, and the one that saved may have raised its limits.
    Limits limits =
        Limits.defaults()
            .withMaxStringBytes(1 << 30)
            .withMaxCollectionSize(1 << 27)
            .withMaxNesting(256);
    SaveFile file = new SaveFile(in, limits);
    JsonDocument document = new JsonDocument();
    file.forEachActor(
        new Context(Handles.NONE, limits),
        (classNumber, parent, reader) -> {
          SavedClass saved = file.schema.byNumber(classNumber);
          Map<Field, String> values = new LinkedHashMap<>();
          for (Layout layout : saved.layouts()) {
            Rows rows = new Rows(layout, 1);
            for (Field field : layout.fields) {
              reader.read(rows, 0, field);
              values.put(field, JsonPrinter.print(rows, 0, field));
            }
          }
          document.addActor(saved.name(), parent, values);
          to.append(document.out);
          document.out.setLength(0);
        });
    to.append(document.end());
  }

  private void addActor(String className, int parent, Map<Field, String> values) {
    out.append(count++ == 0 ? "\n    {" : ",\n    {");
    key(6, ID).append(count).append(',');
    key(6, CLASS).append(JsonPrinter.quote(className)).append(',');
    if (parent != 0) {
      key(6, PARENT).append(parent).append(',');
    }
    key(6, PROPERTIES).append('{');
    // A property that a subclass's hides goes by its class and its name.
    Map<String, Field> lowest = new HashMap<>();
    values.keySet().forEach(field -> lowest.put(field.member.name(), field));
    values.forEach(
        (field, value) -> {
          String name = field.member.name();
          key(8, lowest.get(name) == field ? name : field.path).append(value).append(',');
        });
    if (!values.isEmpty()) {
      out.setLength(out.length() - 1);
      newLine(6);
    }
    out.append("}\n    }");
  }

  private StringBuilder key(int indent, String name) {
    newLine(indent);
    return out.append(JsonPrinter.quote(name)).append(": ");
  }

  private void newLine(int indent) {
    out.append("\n        ", 0, 1 + indent);
  }

  private String end() {
    return out.append(count == 0 ? "]\n}\n" : "\n  ]\n}\n").toString();
  }
}
