/** Builds and sends each peer's frames. */
@NullMarked
package dev.statecast.internal.send;

import org.jspecify.annotations.NullMarked;
