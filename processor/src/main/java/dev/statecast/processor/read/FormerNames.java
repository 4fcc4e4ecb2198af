package dev.statecast.processor.read;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;

/** Reads the renames that the sources declare. */
final class FormerNames {
  private FormerNames() {}

  /** The attributes, with the earlier names that the element's annotations give. */
  static Attributes add(Attributes attributes, Element element) {
    return attributes.withFormerNames(of(element, Mark.REPLICATED, Mark.PROPERTY));
  }

  /** The names in {@code Formerly}, and in the {@code formerly} of these marks. */
  static List<String> of(Element element, Mark... marks) {
    List<String> names = new ArrayList<>(Mark.FORMERLY.strings(element, "value"));
    for (Mark mark : marks) {
      names.addAll(mark.strings(element, "formerly"));
    }
    for (String name : names) {
      // Cases of a sealed type that share a simple name are called game/Circle.
      if (!Stream.of(name.split("/", -1)).allMatch(SourceVersion::isIdentifier)
          || name.codePoints().anyMatch(Character::isIdentifierIgnorable)) {
        throw new Mistake(Problem.INVALID_FORMER_NAME, name, element);
      }
    }
    return names;
  }

  /** For the member of a type that has this name; a record's has a field and an accessor. */
  static Attributes ofMember(Element type, String name) {
    Attributes attributes = Attributes.NONE;
    for (Element member : type.getEnclosedElements()) {
      if (member.getSimpleName().contentEquals(name) && !member.getKind().isClass()) {
        attributes = add(attributes, member);
      }
    }
    return attributes;
  }
}
