package dev.statecast.processor.read;

import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Which classes a schema has as actors' classes: the marked ones, and their subclasses. */
public final class ActorClasses {
  private ActorClasses() {}

  /** Whether the nearest mark, on the class or above it, is {@code Replicated}. */
  public static boolean has(TypeElement type) {
    for (TypeElement at = type; at != null; at = superclassOf(at)) {
      if (Mark.REPLICATED.isOn(at)) {
        return true;
      } else if (Mark.AS_PARENT.isOn(at)) {
        return false;
      }
    }
    return false;
  }

  /** Whether it or a class above it is marked, even if it travels as its parent. */
  static boolean isActor(TypeElement type) {
    return Mirrors.lineage(type).stream().anyMatch(Mark.REPLICATED::isOn);
  }

  /** The nearest ancestor that is one of them. */
  static @Nullable TypeElement parentOf(TypeElement type) {
    TypeElement above = superclassOf(type);
    while (above != null && !has(above)) {
      above = superclassOf(above);
    }
    return above;
  }

  /**
   * Whether it is one of them and has no property, marked method or outer struct, which need
   * generated code.
   */
  public static boolean isBare(TypeElement type) {
    return Mark.of(type) == Mark.REPLICATED
        && !Mark.REPLICATED.sets(type, "inheritedFields")
        && !hasOuterStruct(type)
        && type.getEnclosedElements().stream()
            .noneMatch(member -> Mark.PROPERTY.isOn(member) || Mark.isNumberedMethod(member));
  }

  private static boolean hasOuterStruct(TypeElement type) {
    TypeElement outer = Constructors.outerOf(type);
    return outer != null && (Mark.STRUCT.isOn(outer) || inherits(outer, Mark.STRUCT));
  }

  /**
   * What a shrinker must keep for a class's {@code inheritedFields}. They are found by name and by
   * counting superclasses, so none of those may be merged into another.
   */
  public static Stream<String> keepRules(Mirrors mirrors, TypeElement type) {
    List<String> fields = Mark.REPLICATED.strings(type, PropertyReader.INHERITED_FIELDS);
    if (fields.isEmpty()) {
      return Stream.of();
    }
    String members = " { *** " + String.join("; *** ", fields) + "; }\n";
    return Mirrors.lineage(type).stream()
        .skip(1)
        .map(
            above ->
                "-keep,allowobfuscation class "
                    + mirrors.elements().getBinaryName(above)
                    + "\n"
                    + "-keepclassmembers class "
                    + mirrors.elements().getBinaryName(above)
                    + members);
  }

  /** Whether a mark is on a class above this one. */
  public static boolean inherits(TypeElement type, Mark mark) {
    TypeElement above = superclassOf(type);
    return above != null && (mark.isOn(above) || inherits(above, mark));
  }

  /** False while a class above it has yet to be generated. */
  public static boolean hasKnownAncestors(TypeElement type) {
    TypeElement above = superclassOf(type);
    return above != null
        ? hasKnownAncestors(above)
        : type.getSuperclass().getKind() != TypeKind.ERROR;
  }

  private static @Nullable TypeElement superclassOf(TypeElement type) {
    return type.getSuperclass().getKind() == TypeKind.DECLARED
        ? Mirrors.element(type.getSuperclass())
        : null;
  }
}
