package dev.statecast.internal.save;

import static dev.statecast.internal.save.JsonDocument.ACTORS;
import static dev.statecast.internal.save.JsonDocument.CLASS;
import static dev.statecast.internal.save.JsonDocument.ID;
import static dev.statecast.internal.save.JsonDocument.NET_ID;
import static dev.statecast.internal.save.JsonDocument.PARENT;
import static dev.statecast.internal.save.JsonDocument.PROPERTIES;

import dev.statecast.SaveException;
import dev.statecast.internal.json.JsonException;
import dev.statecast.internal.json.JsonParser;
import dev.statecast.internal.json.JsonValue;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Fanout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds actors from what {@link JsonDocument} printed and people have edited. JSON has no
 * description to tell a slip from an old name, so a name that is not known is an error.
 */
public final class JsonLoader {
  private static final int MAX_CHARS = 64 << 20;
  private static final long MAX_ID = 0xFFFF_FFFFL;

  private final Engine engine;
  private final List<Declaration> classes;
  private final Map<Long, JsonValue> byId = new HashMap<>();

  /** The batch's number for each actor. Parents come first, whatever the order of the text. */
  private final Map<JsonValue, Integer> numbers = new LinkedHashMap<>();

  private int lastOutside;

  private JsonLoader(Engine engine, JsonValue document) {
    this.engine = engine;
    classes = engine.schema.description.numbered(Declaration.Kind.CLASS);
    document.allowOnly(ACTORS);
    List<JsonValue> actors = document.require(ACTORS).elements();
    for (JsonValue actor : actors) {
      actor.allowOnly(ID, CLASS, PARENT, PROPERTIES);
      JsonValue id = actor.members().get(ID);
      if (id != null && byId.put(id.integer(1, MAX_ID), actor) != null) {
        throw id.error("another actor has this id");
      }
    }
    actors.forEach(this::number);
  }

  public static Batch load(Engine engine, String json, Fanout channel) throws SaveException {
    if (json.length() > MAX_CHARS) {
      throw new SaveException("the JSON is longer than the limit of " + MAX_CHARS + " characters");
    }
    try {
      // A map takes two levels, and a property starts five down.
      JsonValue document = JsonParser.parse(json, 2 * engine.limits.maxNesting() + 5);
      JsonLoader loader = new JsonLoader(engine, document);
      return Batch.<SaveException>load(engine, channel, loader::build);
    } catch (JsonException e) {
      throw new SaveException(String.valueOf(e.getMessage()), e);
    }
  }

  private void number(JsonValue actor) {
    Set<JsonValue> line = new LinkedHashSet<>();
    for (JsonValue at = actor; at != null && !numbers.containsKey(at); at = parentOf(at)) {
      if (!line.add(at)) {
        throw at.require(PARENT).error("the actor would be its own ancestor");
      }
    }
    List<JsonValue> downward = new ArrayList<>(line);
    Collections.reverse(downward);
    downward.forEach(each -> numbers.put(each, numbers.size() + 1));
  }

  private @Nullable JsonValue parentOf(JsonValue actor) {
    JsonValue parent = actor.members().get(PARENT);
    return parent == null || parent.isNull() ? null : withId(parent);
  }

  private JsonValue withId(JsonValue id) {
    JsonValue actor = byId.get(id.integer(1, MAX_ID));
    if (actor == null) {
      throw id.error("no actor here has this id");
    }
    return actor;
  }

  private int numberOf(@Nullable JsonValue actor) {
    return actor == null ? 0 : Objects.requireNonNull(numbers.get(actor));
  }

  private void build(Batch batch) throws SaveException {
    JsonValueReader values = new JsonValueReader(batch.slots.context, this::reference);
    Map<ClassModel, List<Member>> namesByClass = new HashMap<>();
    for (JsonValue actor : numbers.keySet()) {
      JsonValue className = actor.require(CLASS);
      ClassModel model =
          engine.schema.classes.get(
              JsonValueReader.find(className.string(), classes, className, "class"));
      batch.create(model, numberOf(parentOf(actor)), false);
      JsonValue properties = actor.members().get(PROPERTIES);
      if (properties != null) {
        Slot[] slots = batch.slots.savedOf(model);
        List<Member> names = namesByClass.computeIfAbsent(model, same -> namesOf(slots));
        setProperties(properties, slots, names, values, batch);
      }
    }
  }

  /** From the lowest layer up, so that a plain name means what it means in Java. */
  private static List<Member> namesOf(Slot[] slots) {
    List<Member> names = new ArrayList<>();
    for (int i = slots.length - 1; i >= 0; i--) {
      Field field = slots[i].field;
      Attributes aliases = field.member.attributes().withFormerNames(List.of(field.path));
      names.add(new Member(field.member.name(), field.number, field.type, aliases));
    }
    return names;
  }

  private static void setProperties(
      JsonValue properties, Slot[] slots, List<Member> names, JsonValueReader values, Batch batch)
      throws SaveException {
    @Nullable JsonValue[] given = JsonValueReader.byName(properties, names, "saved property");
    for (int i = 0; i < slots.length; i++) {
      JsonValue value = given[slots.length - 1 - i];
      if (value != null) {
        values.read(value, slots[i].rows, 0, slots[i].field);
        batch.set(slots[i]);
      }
    }
  }

  private Handle reference(JsonValue value) {
    if (!value.isObject()) {
      return new Handle(numberOf(withId(value)), null);
    }
    value.allowOnly(NET_ID);
    value.require(NET_ID).integer(1, MAX_ID);
    // That NetId may be another actor's by now. A number of its own keeps a map's keys apart.
    return new Handle(--lastOutside, null);
  }
}
