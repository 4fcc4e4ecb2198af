package dev.statecast.processor.code;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.Set;

/**
 * The game's classes that generated code may not name. A type with one in it is printed as {@code
 * Object}, and its class literal as a call that finds the class by name.
 */
public record PrivateClasses(Set<ClassName> names) {
  public static final PrivateClasses NONE = new PrivateClasses(Set.of());

  private static final ClassName FINDER =
      ClassName.get("dev.statecast.generated", "ReflectedMembers");

  public boolean areIn(TypeName type) {
    if (names.isEmpty()) {
      return false;
    } else if (type instanceof ArrayTypeName array) {
      return areIn(array.componentType());
    } else if (type instanceof ParameterizedTypeName generic) {
      return areIn(generic.rawType()) || generic.typeArguments().stream().anyMatch(this::areIn);
    } else if (type instanceof WildcardTypeName wildcard) {
      return wildcard.upperBounds().stream().anyMatch(this::areIn)
          || wildcard.lowerBounds().stream().anyMatch(this::areIn);
    }
    return type instanceof ClassName name && names.contains(name);
  }

  /** An expression for the {@code Class} of a private class, or of an array of one. */
  static Code find(TypeName erased) {
    String dimensions = "";
    TypeName element = erased;
    while (element instanceof ArrayTypeName array) {
      dimensions += "[";
      element = array.componentType();
    }
    ClassName name = (ClassName) element;
    return Code.of(
        "$T.type($T.class, $S)",
        FINDER,
        name.topLevelClassName(),
        dimensions.isEmpty()
            ? name.reflectionName()
            : dimensions + "L" + name.reflectionName() + ";");
  }
}
