package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record that a world can send, as a message that belongs to no actor. Its components may
 * be of any replicable type.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ReplicatedEvent {
  /**
   * The name in the schema and the stem of the generated name: {@code "Chat"} gives {@code
   * ChatEventType}. By default it is the record's simple name.
   */
  String name() default "";

  /** Whether it must arrive. An unreliable event may be dropped, but never comes out of order. */
  boolean reliable() default true;

  /**
   * The names that the event has had in the schema, so that older peers still know it. A lock file
   * remembers them once they are removed from here.
   */
  String[] formerly() default {};
}
