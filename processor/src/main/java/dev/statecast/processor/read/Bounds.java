package dev.statecast.processor.read;

import java.util.Arrays;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Lets a type variable stand for its bound if that is an actor or a struct, as in {@code P extends
 * Pawn}.
 */
final class Bounds {
  private Bounds() {}

  /** A field's or getter's type with such variables replaced, or null if it has none. */
  static @Nullable TypeMirror replaceIn(Mirrors mirrors, TypeElement owner, Element member) {
    if (owner.getTypeParameters().isEmpty()) {
      return null;
    }
    Types types = mirrors.types();
    TypeMirror[] arguments =
        owner.getTypeParameters().stream()
            .map(parameter -> argument(types, parameter))
            .toArray(TypeMirror[]::new);
    TypeMirror declared = valueOf(member.asType());
    TypeMirror outer = ((DeclaredType) owner.asType()).getEnclosingType();
    DeclaredType bounded =
        outer.getKind() == TypeKind.DECLARED
            ? types.getDeclaredType((DeclaredType) outer, owner, arguments)
            : types.getDeclaredType(owner, arguments);
    TypeMirror replaced = valueOf(mirrors.asMemberOf(bounded, member));
    return types.isSameType(declared, replaced) ? null : replaced;
  }

  private static TypeMirror valueOf(TypeMirror member) {
    return member.getKind() == TypeKind.EXECUTABLE
        ? ((ExecutableType) member).getReturnType()
        : member;
  }

  /** {@code ? extends Actor} travels as {@code Actor}. Other wildcards say nothing. */
  static TypeMirror upper(TypeMirror argument) {
    TypeMirror bound =
        argument.getKind() == TypeKind.WILDCARD
            ? ((WildcardType) argument).getExtendsBound()
            : null;
    return bound != null ? bound : argument;
  }

  /** Whether a type variable is anywhere in the type. */
  static boolean hasVariable(TypeMirror type) {
    return hasPart(type, part -> part.getKind() == TypeKind.TYPEVAR);
  }

  /** Whether the type passes a test, or its elements, its arguments or their upper bounds do. */
  static boolean hasPart(@Nullable TypeMirror type, Predicate<TypeMirror> test) {
    if (type == null) {
      return false;
    }
    return test.test(type)
        || switch (type.getKind()) {
          case ARRAY -> hasPart(((ArrayType) type).getComponentType(), test);
          case WILDCARD -> hasPart(((WildcardType) type).getExtendsBound(), test);
          case DECLARED ->
              ((DeclaredType) type)
                  .getTypeArguments().stream().anyMatch(each -> hasPart(each, test));
          default -> false;
        };
  }

  /** What a variable stands for: its bound, or itself if that does not say what travels. */
  static TypeMirror argument(Types types, TypeParameterElement parameter) {
    TypeMirror erased = types.erasure(parameter.asType());
    Mirrors.requireResolved(erased);
    TypeElement bound = Mirrors.element(erased);
    if (!Mark.REFERENCE.isOn(bound)
        && Mirrors.lineage(bound).stream()
            .noneMatch(level -> Mark.REPLICATED.isOn(level) || Mark.STRUCT.isOn(level))) {
      return parameter.asType();
    }
    // The bound's own arguments may hold the variable, as in N extends Node<N>.
    TypeMirror[] wildcards = new TypeMirror[bound.getTypeParameters().size()];
    Arrays.fill(wildcards, types.getWildcardType(null, null));
    return types.getDeclaredType(bound, wildcards);
  }
}
