/** A match's first state and its inputs as a file, and playing that back. Start at {@code Tape}. */
@NullMarked
package dev.statecast.prediction.internal.recording;

import org.jspecify.annotations.NullMarked;
