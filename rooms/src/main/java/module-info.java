import org.jspecify.annotations.NullMarked;

/** Rooms: many small games on one server, and a client's ways into them. */
@NullMarked
module dev.statecast.rooms {
  requires transitive dev.statecast;
  requires static org.jspecify;

  exports dev.statecast.rooms;
  exports dev.statecast.rooms.protocol;
}
