package dev.statecast.processor.read;

import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The annotations by name, since their classes are not on a user's processor path. */
public enum Mark {
  REPLICATED("Replicated"),
  AS_PARENT("ReplicatedAsParent"),
  PROPERTY("ReplicatedProperty"),
  STRUCT("ReplicatedStruct"),
  REFERENCE("ReplicatedReference"),
  EVENT("ReplicatedEvent"),
  RPC("Rpc"),
  PREDICTED("Predicted"),
  FORMERLY("Formerly"),
  SCHEMA("Schema"),
  LIBRARY("AdapterLibrary");

  private final String simpleName;
  private final String qualifiedName;

  Mark(String simpleName) {
    this.simpleName = simpleName;
    this.qualifiedName = "dev.statecast.annotations." + simpleName;
  }

  /** Those that the processor is called for. A library's mark is only read from its jar. */
  public static Set<String> qualifiedNames() {
    return Stream.of(values())
        .filter(mark -> mark != LIBRARY)
        .map(Mark::qualifiedName)
        .collect(Collectors.toSet());
  }

  public static Mark named(String qualifiedName) {
    return Stream.of(values())
        .filter(mark -> mark.qualifiedName.equals(qualifiedName))
        .findFirst()
        .orElseThrow();
  }

  /** The mark for which a type is read, or null. An actor's subclass inherits it. */
  public static @Nullable Mark of(@Nullable TypeElement type) {
    if (type == null) {
      return null;
    } else if (EVENT.isOn(type)) {
      return EVENT;
    }
    return STRUCT.isOn(type) ? STRUCT : ActorClasses.has(type) ? REPLICATED : null;
  }

  /** Whether a schema lists the type, as it does an actor's class and an event but no struct. */
  public static boolean isListed(@Nullable TypeElement type) {
    return type != null && (ActorClasses.has(type) || EVENT.isOn(type));
  }

  /** Whether the member is an RPC, or a predicted method, which is numbered among them. */
  public static boolean isNumberedMethod(Element member) {
    return RPC.isOn(member) || PREDICTED.isOn(member);
  }

  public String simpleName() {
    return simpleName;
  }

  public String qualifiedName() {
    return qualifiedName;
  }

  /** Whether the element has the mark itself, and not by inheritance. */
  public boolean isOn(Element element) {
    return mirror(element) != null;
  }

  /** Whether the element's annotation gives this attribute any value. */
  boolean sets(Element element, String name) {
    return rawValue(element, name) != null;
  }

  /** The value that the element's annotation gives, or else the fallback. */
  <T> T value(Element element, String name, Class<T> type, T fallback) {
    Object value = rawValue(element, name);
    return value == null ? fallback : resolved(value, type, name);
  }

  /** The name of an enum constant that the element's annotation gives, or else the fallback. */
  String constant(Element element, String name, String fallback) {
    Object value = rawValue(element, name);
    return value == null
        ? fallback
        : resolved(value, VariableElement.class, name).getSimpleName().toString();
  }

  /** The classes that the element's annotation lists. */
  List<TypeMirror> classes(Element element, String name) {
    return list(element, name, TypeMirror.class);
  }

  /** Those of the listed classes that are on the class path. */
  List<DeclaredType> presentClasses(Element element, String name) {
    List<DeclaredType> present = new ArrayList<>();
    for (Object each : value(element, name, List.class, List.of())) {
      if (((AnnotationValue) each).getValue() instanceof DeclaredType type
          && type.getKind() == TypeKind.DECLARED) {
        present.add(type);
      }
    }
    return present;
  }

  List<String> strings(Element element, String name) {
    return list(element, name, String.class);
  }

  private <T> List<T> list(Element element, String name, Class<T> type) {
    Object value = rawValue(element, name);
    List<T> items = new ArrayList<>();
    if (value != null) {
      for (Object each : resolved(value, List.class, name)) {
        items.add(resolved(((AnnotationValue) each).getValue(), type, name));
      }
    }
    return items;
  }

  // For a value that they cannot resolve, compilers give this text or an object of the wrong type.
  private <T> T resolved(Object value, Class<T> type, String name) {
    if (!type.isInstance(value) || value.equals("<error>")) {
      throw new Mistake(Problem.UNRESOLVED_TYPE, "The value of @" + simpleName + "(" + name + ")");
    }
    return type.cast(value);
  }

  private @Nullable Object rawValue(Element element, String name) {
    AnnotationMirror mirror = mirror(element);
    if (mirror != null) {
      for (var entry : mirror.getElementValues().entrySet()) {
        if (entry.getKey().getSimpleName().contentEquals(name)) {
          return entry.getValue().getValue();
        }
      }
    }
    return null;
  }

  private @Nullable AnnotationMirror mirror(Element element) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (Mirrors.name(mirror.getAnnotationType()).equals(qualifiedName)) {
        return mirror;
      }
    }
    return null;
  }
}
