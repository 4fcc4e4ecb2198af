/** Joins both sides of a simulation to a world's tick. */
@NullMarked
package dev.statecast.prediction.internal.loop;

import org.jspecify.annotations.NullMarked;
