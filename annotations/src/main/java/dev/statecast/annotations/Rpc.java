package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an instance method of a {@link Replicated} class, at any visibility, that other worlds can
 * call. For {@code Hero.move(x, y)} the stub is {@code HeroRpc.move(world, hero, x, y)}. A subclass
 * overrides the method as usual, without repeating the annotation.
 *
 * <p>The parameters and the result may be of any replicable type. If there is a result, the stub
 * returns a {@code CompletableFuture} of it. A first parameter of type {@code Connection} is not
 * sent: it is given the connection that the call came over, or null for a call of this world's own.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Rpc {
  /** Where the method runs. */
  To value();

  /**
   * Whether the call must arrive. An unreliable call may be dropped, but never comes out of order.
   * It cannot have a result.
   */
  boolean reliable() default true;

  /**
   * Whether every peer that sees the actor may call it, and not only its owner. It applies to
   * {@link To#AUTHORITY} alone.
   */
  boolean anyone() default false;

  /**
   * The names that the method has had, so that older peers still know it. A lock file remembers
   * them once they are removed from here.
   */
  String[] formerly() default {};
}
