package dev.statecast.processor.read;

import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Which classes are structs with no mark of their own, and which subclasses a struct has. */
public final class StructClasses {
  private final Mirrors mirrors;
  private final Map<String, TypeElement> listed = new TreeMap<>();
  private final Set<String> own = new HashSet<>();

  /** For each class's name, the classes of this compilation below it that inherit a mark. */
  private final Map<String, List<TypeElement>> descendants = new HashMap<>();

  StructClasses(Mirrors mirrors) {
    this.mirrors = mirrors;
  }

  /** Notes this compilation's marked classes, and those of its classes that extend a struct. */
  public void addOwn(Collection<String> marked, Collection<String> subclasses) {
    own.addAll(marked);
    own.addAll(subclasses);
    for (String name : subclasses) {
      TypeElement subclass = mirrors.find(name);
      if (subclass != null) {
        mirrors.supertypes(subclass.asType()).keySet().stream()
            .skip(1)
            .forEach(
                above ->
                    descendants.computeIfAbsent(above, key -> new ArrayList<>()).add(subclass));
      }
    }
  }

  /** Notes a class that {@code Schema} lists. */
  void list(TypeMirror named) {
    Mirrors.requireResolved(named);
    TypeElement type = named.getKind() == TypeKind.DECLARED ? Mirrors.element(named) : null;
    if (type == null || type.getKind() != ElementKind.CLASS) {
      throw new Mistake(
          Problem.INVALID_STRUCT, named, "List a class; records and enums need no entry.");
    } else if (ActorClasses.isActor(type)) {
      throw new Mistake(Problem.ACTOR_AND_STRUCT, type);
    }
    listed.put(Mirrors.name(type), type);
  }

  boolean isOwn(TypeElement type) {
    return own.contains(Mirrors.name(type));
  }

  boolean isListed(TypeElement type) {
    return listed.containsKey(Mirrors.name(type));
  }

  /** The class if it is marked, or else its nearest superclass that is; null if none is. */
  static @Nullable TypeElement nearestMarked(TypeElement type) {
    return Mirrors.lineage(type).stream().filter(Mark.STRUCT::isOn).findFirst().orElse(null);
  }

  /** Whether the nearest mark on the class or above it says that it travels as its parent. */
  static boolean travelsAsParent(TypeElement type) {
    return Mirrors.lineage(type).stream()
        .filter(level -> Mark.AS_PARENT.isOn(level) || Mark.STRUCT.isOn(level))
        .findFirst()
        .filter(Mark.AS_PARENT::isOn)
        .isPresent();
  }

  /**
   * The known classes below a struct, at any depth. Only the module that marks a struct adds to
   * them, so that every module describes it alike.
   */
  List<TypeElement> below(TypeElement struct) {
    TypeElement marked = nearestMarked(struct);
    Stream<TypeElement> found;
    if (isOwn(struct)) {
      found = descendants.getOrDefault(Mirrors.name(struct), List.of()).stream();
    } else if (marked != null) {
      found =
          GeneratedClasses.subclasses(mirrors, marked).stream()
              .map(mirrors::find)
              .filter(Objects::nonNull);
    } else {
      found = listed.values().stream();
    }
    return found
        .filter(each -> Mirrors.lineage(each).indexOf(struct) > 0)
        .filter(each -> !travelsAsParent(each))
        .sorted(Comparator.comparing(Mirrors::name))
        .toList();
  }

  /** What a shrinker must keep of the listed classes, which the runtime's own rules cannot name. */
  public String keepRules() {
    StringBuilder rules = new StringBuilder();
    listed.values().stream()
        .flatMap(type -> Mirrors.lineage(type).stream())
        .map(type -> mirrors.elements().getBinaryName(type).toString())
        .distinct()
        .forEach(
            name ->
                rules
                    .append("-keep class ")
                    .append(name)
                    .append(" { !static !transient <fields>; <init>(...); }\n"));
    return rules.toString();
  }
}
