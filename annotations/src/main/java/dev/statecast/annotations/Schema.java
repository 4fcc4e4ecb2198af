package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Puts the generated schema in the package of this class or package. Without it, the schema goes in
 * the longest package that the marked classes share. A compilation has at most one.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface Schema {
  /**
   * The stem of the generated names: {@code "Arena"} gives {@code ArenaSchema}, {@code
   * ArenaChannelData}, {@code ArenaNetIds} and {@code arena.proto}.
   */
  String name() default "Game";

  /**
   * The {@link Adapter adapters} for the properties of this compilation. A generic adapter, such as
   * {@code ArrayAdapter<E> implements Adapter<Array<E>, List<E>>}, serves every type that it fits
   * and that has no adapter of its own.
   */
  Class<?>[] adapters() default {};

  /**
   * Classes of other libraries that travel as if they were marked {@link ReplicatedStruct}. A
   * subclass arrives as itself if it is listed too.
   */
  Class<?>[] structs() default {};

  /**
   * Classes and interfaces whose objects both sides already have, such as item kinds and textures.
   * One travels as the id that {@code world.assets().add} has given it. A subtype that has no mark
   * needs no entry.
   */
  Class<?>[] assets() default {};

  /**
   * Other modules' generated schemas, {@link Replicated} classes or {@link ReplicatedEvent events},
   * which join this schema. The ancestors of this compilation's classes, and the classes that they
   * refer to, join by themselves.
   */
  Class<?>[] include() default {};
}
