/** Reads the keys and draws a client, with Swing. */
@NullMarked
package dev.statecast.arena.window;

import org.jspecify.annotations.NullMarked;
