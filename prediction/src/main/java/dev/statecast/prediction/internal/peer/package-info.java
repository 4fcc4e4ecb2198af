/**
 * How the worlds of a match talk. A host decides who plays and which inputs count, and passes them
 * on; players that are linked also tell each other at once. Start at {@code Host} and {@code
 * Guest}.
 */
@NullMarked
package dev.statecast.prediction.internal.peer;

import org.jspecify.annotations.NullMarked;
