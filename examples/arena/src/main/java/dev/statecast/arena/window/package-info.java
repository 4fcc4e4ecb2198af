/** Reads the keys and draws a player's view, with Swing. */
@NullMarked
package dev.statecast.arena.window;

import org.jspecify.annotations.NullMarked;
