/** What is behind a world: its actors, channels and peers, and the two halves of a tick. */
@NullMarked
package dev.statecast.internal.world;

import org.jspecify.annotations.NullMarked;
