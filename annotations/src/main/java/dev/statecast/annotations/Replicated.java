package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class whose instances a world can spawn. The {@link ReplicatedProperty properties} that
 * the class declares form one layer, on top of the layers of its marked superclasses. An unmarked
 * subclass replicates as its nearest marked ancestor.
 */
@Documented
// A world tells a marked class that its schema lacks from an unmarked subclass.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Replicated {
  /**
   * The name in the schema and the stem of the generated names: {@code "Hero"} gives {@code
   * HeroState} and {@code HeroReplicator}. By default it is the class's simple name.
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
   * Whether replicas come from {@code world.factory} alone. Such a class needs no constructor
   * without arguments. Subclasses decide for themselves.
   */
  boolean needsFactory() default false;

  /**
   * The names that the class has had in the schema, so that older peers and saves still know it. A
   * lock file remembers them once they are removed from here.
   */
  String[] formerly() default {};
}
