package dev.statecast.arena.rules;

import dev.statecast.annotations.ReplicatedEvent;
import org.jspecify.annotations.Nullable;

/** Something to show for a moment. It changes nothing, so it may be lost. */
@ReplicatedEvent(reliable = false)
public record Effect(Kind kind, @Nullable Fighter by, Point at) {
  /** A client foresees its own beams and blasts. Only the authority knows of a hit. */
  public enum Kind {
    BEAM,
    BLAST,
    HIT
  }
}
