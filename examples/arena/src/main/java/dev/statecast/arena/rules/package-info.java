/** The game itself. Nothing here knows of connections or of a screen. */
@NullMarked
package dev.statecast.arena.rules;

import org.jspecify.annotations.NullMarked;
