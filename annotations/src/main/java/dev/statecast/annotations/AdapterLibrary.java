package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a library's types replicable in every game that has this class on its compile class path.
 *
 * <p>The processor finds the class by its name: for the types of {@code org.joml} and of the
 * packages below it, that is {@code dev.statecast.adapters.org.joml.Library}. What a game's own
 * {@link Schema} says of a type wins. An entry for a type that the game's version of the library
 * lacks is passed over.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface AdapterLibrary {
  /** As {@link Schema#adapters}. */
  Class<?>[] adapters() default {};

  /** As {@link Schema#structs}. */
  Class<?>[] structs() default {};
}
