package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an instance method of a {@link Replicated} class, at any visibility, that a {@code
 * Simulation} runs in each fixed step: on the authority, and ahead of it on the owner. It needs the
 * artifact {@code statecast-prediction}. A subclass overrides the method as usual, without
 * repeating the annotation.
 *
 * <p>It is {@code void move(Move input, Step step)}, where the input is usually a record, or {@code
 * void fly(Step step)} for an actor that nobody steers. Whatever it changes must be a property,
 * since only those are rolled back.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Predicted {
  /**
   * The names that the method has had, so that older peers still know it. A lock file remembers
   * them once they are removed from here.
   */
  String[] formerly() default {};
}
