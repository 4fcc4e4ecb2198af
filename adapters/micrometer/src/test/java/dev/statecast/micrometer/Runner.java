package dev.statecast.micrometer;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.Schema;
import dev.statecast.annotations.To;
import dev.statecast.prediction.Step;
import dev.statecast.rooms.RoomsSchema;

/** The one actor of these tests. */
@Schema(include = RoomsSchema.class)
@Replicated
class Runner {
  record Move(int dx) {}

  @ReplicatedProperty int x;

  /** State that a match does not know of. */
  int drift;

  @Predicted
  void run(Move input, Step step) {
    x += input.dx() + drift;
  }

  @Rpc(To.AUTHORITY)
  void divide(int by) {
    x /= by;
  }
}
