package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a mutable class that is replicated as a value: it has no NetId, is compared by content, and
 * is updated in place. Every field that is neither static nor transient travels, inherited ones
 * too. Records need no mark.
 *
 * <p>The class may be abstract or generic. Its named subclasses in the same module arrive as
 * themselves, and need no mark.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ReplicatedStruct {
  /**
   * The stem of the generated name: {@code "Loot"} gives {@code LootStruct}. By default it is the
   * class's simple name.
   */
  String name() default "";
}
