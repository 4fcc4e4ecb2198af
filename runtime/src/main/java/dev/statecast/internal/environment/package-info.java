/** A world's schema, limits and clock, and how it reports errors and warnings. */
@NullMarked
package dev.statecast.internal.environment;

import org.jspecify.annotations.NullMarked;
