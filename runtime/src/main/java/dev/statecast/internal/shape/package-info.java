/** Copies Java values into stored values, and back. */
@NullMarked
package dev.statecast.internal.shape;

import org.jspecify.annotations.NullMarked;
