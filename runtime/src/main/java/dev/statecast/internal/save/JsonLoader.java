package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.internal.identity.SavedMigrations;
import dev.statecast.internal.json.JsonException;
import dev.statecast.internal.json.JsonParser;
import dev.statecast.internal.json.JsonValue;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds actors from what {@link JsonDocument} printed and people have edited. JSON has no
 * description to tell a typing mistake from an old name, so a name that is not known is an error.
 */
final class JsonLoader {
  private static final int MAX_CHARS = 64 << 20;
  private static final long MAX_ID = 0xFFFF_FFFFL;

  private record Given(Slot slot, JsonValue value) {}

  final SavedMigrations handovers;
  final JsonHeaders headers;
  private final JsonClasses noted;
  private final ForeignHandles foreign = new ForeignHandles();
  private final Map<Long, JsonValue> byId = new HashMap<>();

  /** The batch's number for each actor. Parents come first, whatever the order of the text. */
  private final Map<JsonValue, Integer> numbers = new LinkedHashMap<>();

  private int lastOutside;

  /** It throws {@link JsonException} for a mistake in the text, as {@link #build} does. */
  JsonLoader(String text, Limits limits) throws SaveException {
    if (text.length() > MAX_CHARS) {
      throw new SaveException("the JSON is longer than the limit of " + MAX_CHARS + " characters");
    }
    // A map takes two levels, and a property starts five down.
    JsonValue document = JsonParser.parse(text, 2 * limits.maxNesting() + 5);
    document.allowOnly(
        JsonKeys.CHANNELS, JsonKeys.GRIDS, JsonKeys.HANDOVERS, JsonKeys.ACTORS, JsonKeys.CLASSES);
    noted = new JsonClasses(document.optional(JsonKeys.CLASSES));
    headers = new JsonHeaders(document);
    JsonValue given = document.optional(JsonKeys.HANDOVERS);
    handovers =
        given == null
            ? new SavedMigrations()
            : JsonHeaders.checked(given, json -> SavedMigrations.read(json.base64()));
    List<JsonValue> actors = document.require(JsonKeys.ACTORS).elements();
    for (JsonValue actor : actors) {
      actor.allowOnly(
          JsonKeys.ID,
          JsonKeys.CLASS,
          JsonKeys.PARENT,
          JsonKeys.CHANNELS,
          JsonKeys.CELL,
          JsonKeys.DORMANT,
          JsonKeys.HELD_AS,
          JsonKeys.HIDDEN,
          JsonKeys.IDENTITY,
          JsonKeys.FIRST_VALUES,
          JsonKeys.PROPERTIES);
      JsonValue id = actor.members().get(JsonKeys.ID);
      if (id != null && byId.put(id.integer(1, MAX_ID), actor) != null) {
        throw id.error("another actor has this id");
      }
    }
    numberAll(actors);
  }

  /** An actor that comes before its parent waits for it, so that siblings keep their order. */
  private void numberAll(List<JsonValue> actors) {
    Map<JsonValue, List<JsonValue>> waiting = new HashMap<>();
    for (JsonValue actor : actors) {
      JsonValue parent = parentOf(actor);
      if (parent != null && !numbers.containsKey(parent)) {
        waiting.computeIfAbsent(parent, same -> new ArrayList<>()).add(actor);
        continue;
      }
      Deque<JsonValue> ready = new ArrayDeque<>(List.of(actor));
      for (JsonValue next = ready.poll(); next != null; next = ready.poll()) {
        numbers.put(next, numbers.size() + 1);
        ready.addAll(waiting.getOrDefault(next, List.of()));
      }
    }
    for (JsonValue actor : actors) {
      if (!numbers.containsKey(actor)) {
        JsonValue at = actor;
        for (Set<JsonValue> line = new HashSet<>(); line.add(at); ) {
          at = Objects.requireNonNull(parentOf(at));
        }
        throw at.require(JsonKeys.PARENT).error("the actor would be its own ancestor");
      }
    }
  }

  private @Nullable JsonValue parentOf(JsonValue actor) {
    JsonValue parent = actor.optional(JsonKeys.PARENT);
    return parent == null ? null : withId(parent);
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

  void build(Batch batch) throws SaveException {
    SchemaModel schema = batch.slots.schema;
    List<Declaration> classes = schema.detailed.numbered(Declaration.Kind.CLASS);
    JsonValueReader values = new JsonValueReader(batch.slots.context, this::reference, noted);
    Map<ClassModel, List<Member>> namesByClass = new HashMap<>();
    for (JsonValue actor : numbers.keySet()) {
      ClassModel model = schema.classes.get(noted.find(actor.require(JsonKeys.CLASS), classes));
      int parent = numberOf(parentOf(actor));
      if (batch.create(model, parent, headers.of(actor, parent == 0), false)) {
        Slot[] slots = batch.slots.savedOf(model);
        List<Member> names = namesByClass.computeIfAbsent(model, same -> namesOf(slots));
        for (Given each : given(actor, JsonKeys.PROPERTIES, slots, names)) {
          values.read(each.value, each.slot.rows, 0, each.slot.field);
          batch.set(each.slot);
        }
        for (Given each : given(actor, JsonKeys.FIRST_VALUES, slots, names)) {
          if (!each.slot.property.isFrozenIn(model)) {
            throw each.value.error("only an INITIAL_ONLY or INITIAL_OR_OWNER property has one");
          }
          values.read(each.value, each.slot.rows, 0, each.slot.field);
          batch.setFirst(each.slot);
        }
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

  /** The values under one of an actor's keys, in the order of the slots. */
  private static List<Given> given(JsonValue actor, String key, Slot[] slots, List<Member> names) {
    List<Given> all = new ArrayList<>();
    JsonValue object = actor.members().get(key);
    if (object != null) {
      @Nullable JsonValue[] byName = JsonValueReader.byName(object, names, "saved property");
      for (int i = 0; i < slots.length; i++) {
        JsonValue value = byName[slots.length - 1 - i];
        if (value != null) {
          all.add(new Given(slots[i], value));
        }
      }
    }
    return all;
  }

  private Handle reference(JsonValue value) {
    if (!value.isObject()) {
      return new Handle(numberOf(withId(value)), null);
    } else if (value.members().containsKey(JsonKeys.NAME)) {
      value.allowOnly(JsonKeys.NAME);
      return foreign.of(
          JsonHeaders.checked(
              value.require(JsonKeys.NAME), name -> UUID.fromString(name.string())));
    }
    value.allowOnly(JsonKeys.NET_ID);
    value.require(JsonKeys.NET_ID).integer(1, MAX_ID);
    // That NetId may be another actor's by now. A number of its own keeps a map's keys apart.
    return new Handle(--lastOutside, null);
  }
}
