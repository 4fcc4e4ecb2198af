/** Builds the core's parts, and runs them in the order of a tick. */
@NullMarked
package dev.statecast.internal.tick;

import org.jspecify.annotations.NullMarked;
