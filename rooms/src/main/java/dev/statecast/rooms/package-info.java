/** Rooms: many small games on one server, and a client's ways into them. */
@NullMarked
@Schema(name = "Rooms")
package dev.statecast.rooms;

import dev.statecast.annotations.Schema;
import org.jspecify.annotations.NullMarked;
