/** Turns a compiler's elements into the model, and notes each mistake on the way. */
@NullMarked
package dev.statecast.processor.read;

import org.jspecify.annotations.NullMarked;
