package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Questions about the compiler's elements and types. */
public record Mirrors(Elements elements, Types types) {
  public static String name(TypeElement type) {
    return type.getQualifiedName().toString();
  }

  static String name(DeclaredType type) {
    return name(element(type));
  }

  static TypeElement element(TypeMirror declared) {
    return (TypeElement) ((DeclaredType) declared).asElement();
  }

  static boolean is(Element element, Modifier modifier) {
    return element.getModifiers().contains(modifier);
  }

  public boolean isJavac() {
    return elements.getClass().getName().startsWith("com.sun.tools.javac.");
  }

  public boolean isEclipse() {
    return elements.getClass().getName().startsWith("org.eclipse.");
  }

  public @Nullable TypeElement find(String qualifiedName) {
    return elements.getTypeElement(qualifiedName);
  }

  /** Looks in one module only, which makes a miss much cheaper. */
  public @Nullable TypeElement findNear(Element neighbour, ClassName name) {
    ModuleElement module = elements.getModuleOf(neighbour);
    return module == null
        ? find(name.canonicalName())
        : elements.getTypeElement(module, name.canonicalName());
  }

  /**
   * Whether JSpecify's {@code NullMarked} is on this package of a class's module, or on that
   * module.
   */
  public boolean isNullMarked(Element neighbour, String packageName) {
    ModuleElement module = elements.getModuleOf(neighbour);
    Element place =
        module == null
            ? elements.getPackageElement(packageName)
            : elements.getPackageElement(module, packageName);
    return Stream.of(place, module)
        .filter(Objects::nonNull)
        .flatMap(scope -> scope.getAnnotationMirrors().stream())
        .anyMatch(
            mark -> name(mark.getAnnotationType()).equals("org.jspecify.annotations.NullMarked"));
  }

  /** Whether the module of {@code user} may see the package of a class. */
  public boolean isExportedTo(Element user, String className) {
    ModuleElement module = elements.getModuleOf(user);
    TypeElement type = find(className);
    if (module == null || type == null || module.equals(elements.getModuleOf(type))) {
      return true;
    }
    return elements.getPackageOf(type).equals(elements.getPackageElement(module, packageOf(type)));
  }

  public String packageOf(Element element) {
    return elements.getPackageOf(element).getQualifiedName().toString();
  }

  /** Throws if the type is itself unresolved. */
  static void requireResolved(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      throw new Mistake(Problem.UNRESOLVED_TYPE, type);
    }
  }

  /** Whether the class has type parameters, or is an inner class of one that has. */
  static boolean isGeneric(TypeElement type) {
    return !type.getTypeParameters().isEmpty()
        || (!is(type, Modifier.STATIC)
            && type.getEnclosingElement() instanceof TypeElement outer
            && isGeneric(outer));
  }

  /** The class and its superclasses below Object, nearest first. */
  static List<TypeElement> lineage(TypeElement type) {
    List<TypeElement> lineage = new ArrayList<>(List.of(type));
    for (TypeMirror above = type.getSuperclass();
        above.getKind() != TypeKind.NONE;
        above = element(above).getSuperclass()) {
      requireResolved(above);
      if (element(above).getSuperclass().getKind() != TypeKind.NONE) {
        lineage.add(element(above));
      }
    }
    return lineage;
  }

  /** The type and all of its resolved supertypes, with their arguments, by qualified name. */
  public Map<String, DeclaredType> supertypes(TypeMirror type) {
    Map<String, DeclaredType> found = new LinkedHashMap<>();
    Deque<TypeMirror> queue = new ArrayDeque<>(List.of(type));
    while (!queue.isEmpty()) {
      TypeMirror next = queue.remove();
      if (next.getKind() == TypeKind.DECLARED
          && found.putIfAbsent(name((DeclaredType) next), (DeclaredType) next) == null) {
        queue.addAll(types.directSupertypes(next));
      }
    }
    return found;
  }

  /** Asks the class that declares a field, since ecj would take a namesake that hides it. */
  TypeMirror asMemberOf(DeclaredType owner, Element member) {
    DeclaredType declaring =
        member.getKind().isField() && !element(owner).equals(member.getEnclosingElement())
            ? supertypes(owner)
                .get(name((TypeElement) Objects.requireNonNull(member.getEnclosingElement())))
            : null;
    return types.asMemberOf(declaring != null ? declaring : owner, member);
  }

  /** Whether unrelated code in a package may name a member of a type that it can name. */
  boolean isVisible(Element member, String fromPackage) {
    return is(member, Modifier.PUBLIC)
        || (!is(member, Modifier.PRIVATE) && packageOf(member).equals(fromPackage));
  }

  boolean throwsChecked(ExecutableElement method) {
    return method.getThrownTypes().stream()
        .map(thrown -> supertypes(thrown).keySet())
        .anyMatch(
            names ->
                !names.contains("java.lang.RuntimeException")
                    && !names.contains("java.lang.Error"));
  }

  static Optional<ExecutableElement> plainConstructor(TypeElement type) {
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(constructor -> constructor.getParameters().isEmpty())
        .findFirst();
  }

  /**
   * The generic class with the type arguments that make {@code pattern}, which is written in its
   * type variables, equal to {@code actual}; or null if there are none.
   */
  @Nullable DeclaredType instantiate(TypeElement generic, TypeMirror pattern, TypeMirror actual) {
    Map<Element, TypeMirror> bindings = new HashMap<>();
    if (!unify(pattern, actual, bindings)) {
      return null;
    }
    List<TypeMirror> arguments = new ArrayList<>();
    for (TypeParameterElement parameter : generic.getTypeParameters()) {
      TypeMirror argument = bindings.get(parameter);
      if (argument == null
          || !parameter.getBounds().stream()
              .allMatch(bound -> types.isSubtype(types.erasure(argument), types.erasure(bound)))) {
        return null;
      }
      arguments.add(argument);
    }
    return types.getDeclaredType(generic, arguments.toArray(TypeMirror[]::new));
  }

  /**
   * Binds the variables of {@code pattern} so that it equals {@code actual}, if that can be done.
   */
  boolean unify(TypeMirror pattern, TypeMirror actual, Map<Element, TypeMirror> bindings) {
    if (pattern.getKind() == TypeKind.TYPEVAR) {
      TypeMirror earlier = bindings.putIfAbsent(((TypeVariable) pattern).asElement(), actual);
      boolean known = actual.getKind() == TypeKind.DECLARED || actual.getKind() == TypeKind.ARRAY;
      return known && (earlier == null || types.isSameType(earlier, actual));
    } else if (pattern.getKind() != actual.getKind()) {
      return false;
    } else if (pattern.getKind() == TypeKind.ARRAY) {
      return unify(
          ((ArrayType) pattern).getComponentType(),
          ((ArrayType) actual).getComponentType(),
          bindings);
    } else if (pattern.getKind() != TypeKind.DECLARED) {
      return TypeName.get(pattern).equals(TypeName.get(actual));
    }
    List<? extends TypeMirror> wanted = ((DeclaredType) pattern).getTypeArguments();
    List<? extends TypeMirror> given = ((DeclaredType) actual).getTypeArguments();
    return element(pattern).equals(element(actual))
        && wanted.size() == given.size()
        && IntStream.range(0, wanted.size())
            .allMatch(i -> unify(wanted.get(i), given.get(i), bindings));
  }
}
