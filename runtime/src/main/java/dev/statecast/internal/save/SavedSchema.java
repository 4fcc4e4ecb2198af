package dev.statecast.internal.save;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.json.JsonValue;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.ClassHierarchy;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.schema.DescriptionParser;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.Namesakes;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;
import dev.statecast.internal.wire.MalformedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The description inside a save: its actors' classes and the types that they reach. */
final class SavedSchema {
  /**
   * A class of the save.
   *
   * @param layouts one for each layer, from the root class down
   * @param fields the properties of all layers, in the order of an actor's values
   * @param condition the class's own, or else its nearest ancestor's
   * @param conditionFrom the name of the class that declares that condition
   */
  record SavedClass(
      int number,
      String name,
      List<Layout> layouts,
      List<Field> fields,
      Condition condition,
      String conditionFrom) {}

  static final int MAX_BYTES = 4 << 20;
  private static final List<String> NEEDED =
      List.of(Attributes.EXTENDS, Attributes.FORMERLY, Attributes.CONDITION, Attributes.SOURCE);

  final Description description;
  private final Layouts layouts;
  private final IntMap<SavedClass> built = new IntMap<>();

  /** Throws {@link DescriptionException} if the text is no description. */
  SavedSchema(String text) {
    List<Declaration> all = DescriptionParser.parse(text);
    all.replaceAll(SavedSchema::compact);
    description = new Description(all);
    layouts = new Layouts(description);
  }

  /** The text for a save of these classes. It has only what a load needs. */
  static String describe(Description schema, List<ClassModel> classes) {
    Set<String> layers = layersOf(classes);
    List<Declaration> used = new ArrayList<>();
    for (String name : layers) {
      Declaration layer = trim(schema.require(Declaration.Kind.CLASS, name));
      used.add(layer);
      schema.valueTypesOf(layer).values().forEach(type -> used.add(trim(type)));
    }
    for (Declaration other : namesakesOf(schema, layers)) {
      used.add(other.with(needed(other.attributes()).without(Attributes.EXTENDS), List.of()));
    }
    return new Description(used).toString();
  }

  private static Set<String> layersOf(List<ClassModel> classes) {
    Set<String> names = new HashSet<>();
    for (ClassModel model : classes) {
      for (LayerView view : model.views) {
        names.add(view.layer.name);
      }
    }
    return names;
  }

  /** The other classes that have or had one of these names, which a load must not take for them. */
  static List<Declaration> namesakesOf(Description schema, Set<String> classes) {
    Set<String> simple = new HashSet<>();
    classes.forEach(name -> simple.add(Namesakes.simpleName(name)));
    List<Declaration> others = new ArrayList<>(schema.numbered(Declaration.Kind.CLASS));
    others.removeIf(
        each ->
            classes.contains(each.name())
                || !(simple.contains(Namesakes.simpleName(each.name()))
                    || each.formerNames().stream().anyMatch(simple::contains)));
    return others;
  }

  SavedClass byNumber(int number) {
    SavedClass known = built.get(number);
    if (known == null) {
      Declaration declaration = description.find(Declaration.Kind.CLASS, number);
      if (declaration == null) {
        throw new MalformedException("class number " + number + " is not described");
      }
      known = build(declaration);
      built.put(number, known);
    }
    return known;
  }

  private SavedClass build(Declaration declaration) {
    List<Declaration> hierarchy =
        new ArrayList<>(ClassHierarchy.of(description, declaration).classes());
    Collections.reverse(hierarchy);
    List<Layout> layers = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    Condition condition = Condition.ALWAYS;
    String from = declaration.name();
    for (Declaration each : hierarchy) {
      Layout layout = layouts.of(each);
      layers.add(layout);
      Collections.addAll(fields, layout.fields);
      condition = Field.conditionOf(each, condition);
      from = each.attributes().get(Attributes.CONDITION) != null ? each.name() : from;
    }
    return new SavedClass(
        declaration.number(), declaration.name(), layers, fields, condition, from);
  }

  private static Declaration trim(Declaration declaration) {
    List<Member> members = new ArrayList<>(declaration.members());
    members.removeIf(member -> !member.isSaved());
    members.replaceAll(member -> member.with(needed(member.attributes())));
    return declaration.with(needed(declaration.attributes()), members);
  }

  /** Only a constant's number is in the bytes, and a layout takes room for its highest number. */
  private static Declaration compact(Declaration declaration) {
    boolean isEnum = declaration.kind() == Declaration.Kind.ENUM;
    List<Member> members = new ArrayList<>();
    for (Member member : declaration.members()) {
      int number = isEnum ? member.number() : members.size() + 1;
      members.add(new Member(member.name(), number, member.type(), needed(member.attributes())));
    }
    return declaration.with(needed(declaration.attributes()), members);
  }

  private static Attributes needed(Attributes attributes) {
    Map<String, String> values = new HashMap<>(attributes.values());
    values.keySet().retainAll(NEEDED);
    String condition = values.get(Attributes.CONDITION);
    if (condition != null
        && Arrays.stream(Condition.values()).noneMatch(each -> each.name().equals(condition))) {
      throw new MalformedException(JsonValue.quote(condition) + " is not a condition");
    }
    return new Attributes(values);
  }
}
