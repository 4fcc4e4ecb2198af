/** A schema's classes as a world uses them. Immutable, and shared by worlds. */
@NullMarked
package dev.statecast.internal.model;

import org.jspecify.annotations.NullMarked;
