package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field of a {@link Replicated} class, at any visibility, whose value replicas follow.
 *
 * <p>It may mark a getter instead: {@code getHealth()}, {@code isAlive()} or {@code health()}. The
 * getter runs in every frame, and replicas are written through {@code setHealth(value)} or {@code
 * health(value)}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface ReplicatedProperty {
  /** Who is sent the value. */
  Condition condition() default Condition.ALWAYS;

  /**
   * The name of a method that runs on a replica after a frame has changed this property. It takes
   * the previous value, or nothing. It also runs for a new replica whose value differs from the one
   * that it was constructed with.
   */
  String onChange() default "";

  /**
   * Rounds each {@code float} and {@code double} that the property holds, at any depth, to the
   * nearest multiple of this before it is compared and sent. It is from 1e-9 to 1e9, or 0 for exact
   * values. The authority's own field, saves, and the keys of sets and maps stay exact.
   */
  double precision() default 0;

  /** Whether saves hold the value. If not, a loaded actor has its initializer's. */
  boolean save() default true;

  /**
   * Whether each actor that the property holds, at any depth, is a part of this actor. It is
   * spawned as a child with no further call, and despawned when the property lets go of it.
   */
  boolean component() default false;

  /**
   * The names that the property has had, so that older peers and saves still know it. A lock file
   * remembers them once they are removed from here.
   */
  String[] formerly() default {};
}
