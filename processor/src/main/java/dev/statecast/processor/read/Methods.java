package dev.statecast.processor.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Finds setters and {@code onChange} methods among those that a class declares or inherits. */
final class Methods {
  private final Mirrors mirrors;
  private final TypeElement owner;
  private final Map<String, List<ExecutableElement>> byName = new HashMap<>();
  private boolean indexed;

  Methods(Mirrors mirrors, TypeElement owner) {
    this.mirrors = mirrors;
    this.owner = owner;
  }

  Set<String> names() {
    return index().keySet();
  }

  Optional<ExecutableElement> takingNothing(String name) {
    return instanceMethods(name, 0).findFirst();
  }

  /** The method whose one parameter fits the type best. */
  Optional<ExecutableElement> taking(String name, TypeMirror type) {
    Types types = mirrors.types();
    List<ExecutableElement> fitting =
        instanceMethods(name, 1)
            .filter(method -> types.isAssignable(type, parameter(method)))
            .sorted(Comparator.comparing(method -> parameter(method).toString()))
            .toList();
    return fitting.stream()
        .filter(method -> types.isSameType(type, parameter(method)))
        .findFirst()
        .or(
            () ->
                fitting.stream()
                    .filter(
                        method ->
                            fitting.stream()
                                .allMatch(
                                    other ->
                                        types.isAssignable(parameter(method), parameter(other))))
                    .findFirst());
  }

  private TypeMirror parameter(ExecutableElement method) {
    Mirrors.requireResolved(method.getParameters().get(0).asType());
    return ((ExecutableType) mirrors.types().asMemberOf((DeclaredType) owner.asType(), method))
        .getParameterTypes()
        .get(0);
  }

  private Stream<ExecutableElement> instanceMethods(String name, int parameters) {
    return index().getOrDefault(name, List.of()).stream()
        .filter(
            method ->
                !Mirrors.is(method, Modifier.STATIC)
                    && method.getParameters().size() == parameters);
  }

  private Map<String, List<ExecutableElement>> index() {
    if (!indexed) {
      indexed = true;
      Set<TypeElement> types = new LinkedHashSet<>(Mirrors.lineage(owner));
      mirrors.supertypes(owner.asType()).values().stream()
          .map(Mirrors::element)
          .filter(type -> type.getKind().isInterface())
          .forEach(types::add);
      for (TypeElement type : types) {
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
          // A superclass's private members may change without this class being compiled again.
          if (type.equals(owner) || !Mirrors.is(method, Modifier.PRIVATE)) {
            byName
                .computeIfAbsent(method.getSimpleName().toString(), name -> new ArrayList<>())
                .add(method);
          }
        }
      }
    }
    return byName;
  }
}
