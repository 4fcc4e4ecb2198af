/** A fixed step for a world, with client-side prediction and lag compensation. */
@NullMarked
package dev.statecast.prediction;

import org.jspecify.annotations.NullMarked;
