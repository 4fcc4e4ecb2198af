package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Seat;
import org.jspecify.annotations.Nullable;

/** A role that talks to other worlds. Bad bytes are a {@link MalformedException}. */
interface PeerRole {
  /** It is called while a frame is being read, so it must not run a step or close a connection. */
  void readLetter(Neighbour from, int kind, WireReader in);

  void readLog(Neighbour from, WireReader in);

  /** As {@link Role#update}. Returns the role that this world has from now on. */
  PeerRole update();

  default boolean isPaused() {
    return false;
  }

  default int stepsToRun(int due) {
    return due;
  }

  /** As {@link Role#prepareStep}. */
  int prepareStep();

  /** Posts this tick's letters. */
  default void post() {}

  /** Sends this tick's logs. */
  void send(WireWriter out);

  void leave();

  default void blame(int player) {}

  /** Whether the match itself runs over a connection, so that it is no link of the mesh. */
  boolean uses(Neighbour link);

  /** The connection over which a seat's player is reached, if this role has one. */
  @Nullable Neighbour linkTo(Seat seat);
}
