package dev.statecast.internal.save;

import dev.statecast.internal.json.JsonValue;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.Namesakes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The Java class that a JSON text notes for each name, since a namesake may have taken the name.
 */
final class JsonClasses {
  private final Map<String, String> sourcesByName = new HashMap<>();
  private final Set<String> sources = new HashSet<>();

  JsonClasses(@Nullable JsonValue noted) {
    if (noted != null) {
      noted.members().forEach((name, source) -> sourcesByName.put(name, source.string()));
      sources.addAll(sourcesByName.values());
    }
  }

  /** What a constant is noted under. Each family of structs has names of its own. */
  static String keyOf(Declaration choices, String constant) {
    return choices.classBound() != null
        ? constant
        : Member.classOf(choices.name()) + ":" + constant;
  }

  /** The index of the class that a name stands for, or else a {@code JsonException}. */
  int find(JsonValue json, List<? extends Entity> today) {
    return find(json, json.string(), today);
  }

  /** The same for the value of a {@code Class}. */
  int findConstant(JsonValue json, Declaration choices) {
    return find(json, keyOf(choices, json.string()), choices.members());
  }

  private int find(JsonValue json, String key, List<? extends Entity> today) {
    String name = json.string();
    String source = sourcesByName.get(key);
    int named = Renames.find(name, today);
    if (named != Renames.NONE && (source == null || source.equals(today.get(named).source()))) {
      return named;
    }
    Attributes attributes =
        source == null ? Attributes.NONE : Attributes.NONE.with(Attributes.SOURCE, source);
    Entity noted = new Member(name, 0, null, attributes);
    Namesakes<Entity> namesakes = new Namesakes<>(today);
    Entity same = namesakes.withSourceOf(noted);
    if (same != null) {
      return today.indexOf(same);
    } else if (namesakes.isAmbiguous(noted)) {
      throw json.error(
          "several classes have this name; write one as in "
              + JsonValue.quote(namesakes.of(name).get(0).name()));
    } else if (named != Renames.NONE && sources.contains(today.get(named).source())) {
      throw json.error("there is no class " + JsonValue.quote(String.valueOf(source)));
    }
    int renamed =
        named == Renames.NONE ? Renames.onlyOnceCalled(Namesakes.simpleName(name), today) : named;
    return renamed != Renames.NONE ? renamed : JsonValueReader.find(name, today, json, "class");
  }
}
