/** Copies of actors' properties, from which they are put back as they were. */
@NullMarked
package dev.statecast.prediction.internal.history;

import org.jspecify.annotations.NullMarked;
