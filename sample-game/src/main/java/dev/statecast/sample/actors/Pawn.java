package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import org.jspecify.annotations.Nullable;

/** An actor that moves, by itself or as a controller steers it. */
@Replicated
public class Pawn extends Actor {
  /** In radians. */
  @ReplicatedProperty(precision = PRECISION)
  public float heading;

  /** Null for a creature. As a component it is the pawn's child, so they go everywhere together. */
  @ReplicatedProperty(component = true, save = false)
  public @Nullable Controller controller;

  /** Null for a creature. */
  @ReplicatedProperty(component = true)
  public @Nullable PlayerState playerState;

  @ReplicatedProperty(save = false)
  public @Nullable Actor target;
}
