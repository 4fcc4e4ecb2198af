/** The events by which a client gets into a room. Only a game's generated schema names them. */
@NullMarked
package dev.statecast.rooms.protocol;

import org.jspecify.annotations.NullMarked;
