/** Drawing the actors that a simulation moves: between two steps, and with corrections faded in. */
@NullMarked
package dev.statecast.prediction.internal.smooth;

import org.jspecify.annotations.NullMarked;
