package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class whose instances a world can spawn. The {@link ReplicatedProperty properties} that
 * the class declares form one layer, on top of the layers of its marked superclasses. Named
 * subclasses need no mark: each arrives and loads as itself, unless it is {@link
 * ReplicatedAsParent}.
 */
@Documented
// So that compilers and build tools hand the processor the subclasses too.
@Inherited
// A world tells a marked class that its schema lacks from an unmarked subclass.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Replicated {
  /**
   * The name in the schema and the stem of the generated names: {@code "Hero"} gives {@code
   * HeroState} and {@code HeroReplicator}. By default it is the class's simple name. Subclasses do
   * not inherit it.
   */
  String name() default "";

  /**
   * A fixed NetId, from 1 to 524,287, for a class with one instance, such as the game state.
   * Subclasses share it.
   */
  int netId() default 0;

  /**
   * The condition of each property of these actors that has none of its own, inherited ones too.
   * With {@code OWNER_ONLY} or {@code SERVER_ONLY}, others do not learn that the actor exists.
   * Subclasses inherit it unless they give their own.
   */
  Condition condition() default Condition.ALWAYS;

  /**
   * Whether these actors are compared at their first send and then only after {@code world.wake},
   * so that they cost nothing per frame. Subclasses inherit it.
   */
  boolean dormant() default false;

  /**
   * Whether replicas come from {@code world.factory} alone, and never from a constructor. The
   * factory also serves the unmarked subclasses that have no property and no factory of their own.
   */
  boolean needsFactory() default false;

  /**
   * The names that the class has had in the schema, so that older peers and saves still know it. A
   * lock file remembers them once they are removed from here.
   */
  String[] formerly() default {};

  /**
   * Fields of unmarked superclasses that are properties of this class, at any visibility: a
   * library's {@code x} and {@code y}, say, which cannot be marked where they are declared.
   */
  String[] inheritedFields() default {};
}
