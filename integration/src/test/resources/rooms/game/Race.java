package game;

import dev.statecast.Connection;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Schema;
import dev.statecast.rooms.RoomsSchema;
import java.util.HashSet;
import java.util.Set;

@Schema(include = RoomsSchema.class) // once, on any class of the game
@Replicated
public class Race {
  @ReplicatedProperty boolean started;
  @ReplicatedProperty String winner = "";

  final Set<Connection> ready = new HashSet<>(); // only on the server
}
