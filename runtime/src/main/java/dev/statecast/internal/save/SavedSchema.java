package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.schema.Lineage;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;
import dev.statecast.internal.wire.MalformedException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The description inside a save: its actors' classes and the types that they reach. */
final class SavedSchema {
  /** A class of the save, and the layout of each of its layers from the root class down. */
  record SavedClass(String name, List<Layout> layouts) {}

  final Description description;
  private final Layouts layouts;
  private final IntMap<SavedClass> built = new IntMap<>();

  /** Throws {@link DescriptionException} if the text is no description. */
  SavedSchema(String text) {
    List<Declaration> compacted = new ArrayList<>();
    Description.parse(text).declarations().forEach(each -> compacted.add(compact(each)));
    description = new Description(compacted);
    layouts = new Layouts(description);
  }

  /** The text for a save of these classes. It has only what a load needs. */
  static byte[] describe(Description schema, List<ClassModel> classes) throws SaveException {
    List<Declaration> used = new ArrayList<>();
    for (ClassModel model : classes) {
      for (LayerView view : model.views) {
        Declaration layer = trim(schema.require(Declaration.Kind.CLASS, view.layer.name));
        used.add(layer);
        schema.valueTypesOf(layer).values().forEach(type -> used.add(trim(type)));
      }
    }
    byte[] text = new Description(used).toString().getBytes(StandardCharsets.UTF_8);
    if (text.length > Format.MAX_DESCRIPTION_BYTES) {
      throw new SaveException(
          "the classes' description is past the limit of "
              + Format.MAX_DESCRIPTION_BYTES
              + " bytes");
    }
    return text;
  }

  SavedClass byNumber(int number) {
    SavedClass known = built.get(number);
    if (known == null) {
      Declaration declaration = description.find(Declaration.Kind.CLASS, number);
      if (declaration == null) {
        throw new MalformedException("class number " + number + " is not described");
      }
      List<Layout> layers = new ArrayList<>();
      Lineage.of(description, declaration)
          .classes()
          .forEach(each -> layers.add(0, layouts.of(each)));
      known = new SavedClass(declaration.name(), layers);
      built.put(number, known);
    }
    return known;
  }

  private static Declaration trim(Declaration declaration) {
    List<Member> members = new ArrayList<>();
    for (Member member : declaration.members()) {
      if (member.isSaved()) {
        members.add(withNumber(member, member.number()));
      }
    }
    return declaration.with(needed(declaration.attributes()), members);
  }

  /** Only a constant's number is in the bytes, and a layout takes room for its highest number. */
  private static Declaration compact(Declaration declaration) {
    boolean isEnum = declaration.kind() == Declaration.Kind.ENUM;
    List<Member> members = new ArrayList<>();
    for (Member member : declaration.members()) {
      members.add(withNumber(member, isEnum ? member.number() : members.size() + 1));
    }
    return declaration.with(needed(declaration.attributes()), members);
  }

  private static Member withNumber(Member member, int number) {
    return new Member(member.name(), number, member.type(), needed(member.attributes()));
  }

  private static Attributes needed(Attributes attributes) {
    Map<String, String> values = new HashMap<>(attributes.values());
    values.keySet().retainAll(List.of(Attributes.EXTENDS, Attributes.FORMERLY));
    return new Attributes(values);
  }
}
