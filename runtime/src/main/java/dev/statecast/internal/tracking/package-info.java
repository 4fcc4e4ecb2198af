/** Frames as channel messages, for a game that carries them over its own networking. */
@NullMarked
package dev.statecast.internal.tracking;

import org.jspecify.annotations.NullMarked;
