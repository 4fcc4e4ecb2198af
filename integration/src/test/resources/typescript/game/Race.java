package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Schema;
import dev.statecast.rooms.RoomsSchema;

@Schema(include = RoomsSchema.class)
@Replicated
public class Race {
  @ReplicatedProperty int laps = 3;
}
