package dev.statecast.internal.construct;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The field in which an inner struct keeps an outer instance, for where that does not travel. */
public final class OuterField {
  /** What to say when a copy cannot have the right outer instance. */
  public final String warning;

  private final Class<?> outerClass;
  private final ReflectedField field;

  private OuterField(Class<?> inner, Class<?> outerClass) {
    this.outerClass = outerClass;
    field = ReflectedField.outerOf(inner);
    warning =
        inner.getName()
            + " is an inner class whose outer instance does not travel, so a copy gets another or"
            + " a stand-in; make it static, or make "
            + outerClass.getName()
            + " an actor, or a struct that has no type parameters and is no secret";
  }

  /** Null for a class that keeps no outer instance. */
  public static @Nullable OuterField of(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(ReflectedField::holdsOuter)
        .findFirst()
        .map(each -> new OuterField(type, each.getType()))
        .orElse(null);
  }

  /** Whether a copy of the innermost struct will find the copy of its outer instance. */
  public boolean isImplied(Object inner, EnclosingStructs enclosing) {
    return field.get(inner) == enclosing.impliedOuter(outerClass);
  }

  /** Gives the innermost struct its outer instance, if it has been constructed with another. */
  public void setImplied(Object inner, EnclosingStructs enclosing) {
    Object outer = enclosing.impliedOuter(outerClass);
    if (outer != field.get(inner)) {
      field.set(inner, outer);
    }
  }
}
