/** The game itself. Nothing here knows of connections or of a screen. */
@NullMarked
@Schema(include = RoomsSchema.class)
package dev.statecast.arena.rules;

import dev.statecast.rooms.RoomsSchema;
import dev.statecast.annotations.Schema;
import org.jspecify.annotations.NullMarked;
