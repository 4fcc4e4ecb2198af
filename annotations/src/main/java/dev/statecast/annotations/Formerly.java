package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares the rename of an enum's constant, a record's component, a struct's field or a sealed
 * type's case, so that older peers and saves still know it. On an actor's class or property it
 * means the same as {@code formerly}. A lock file remembers the names once this is removed.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.TYPE})
public @interface Formerly {
  /** The earlier names. */
  String[] value();
}
