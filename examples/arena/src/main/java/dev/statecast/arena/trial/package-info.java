/** Measures the game with no display. */
@NullMarked
package dev.statecast.arena.trial;

import org.jspecify.annotations.NullMarked;
