package dev.statecast.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Promises that the values of an interface or an unmarked class are actors, so that it may be a
 * property's type before any {@link Replicated} class implements it. It is for an engine whose
 * actors come from the games built on it; elsewhere such a type needs no mark.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ReplicatedReference {}
