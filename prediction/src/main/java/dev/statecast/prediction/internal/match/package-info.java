/**
 * What every peer of a match does alike, whoever gives it the inputs: running steps on guesses,
 * correcting them, and confirming them. Start at {@code Timeline}.
 */
@NullMarked
package dev.statecast.prediction.internal.match;

import org.jspecify.annotations.NullMarked;
