package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import org.jspecify.annotations.Nullable;

/** The will behind a pawn. */
@Replicated
public class Controller {
  @ReplicatedProperty public @Nullable Pawn pawn;

  public final void possess(Pawn newPawn) {
    pawn = newPawn;
    newPawn.controller = this;
  }

  /** Decides what the pawn does in this frame. Only the server calls it. */
  public void steer() {}
}
