package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a subclass of a replicated class out of the schema, with its own subclasses. Their
 * instances travel and are saved as the nearest superclass that the schema has, so other worlds
 * need not have the class and never learn of it. A subclass with {@link Replicated} of its own is
 * in the schema again.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ReplicatedAsParent {}
