package dev.statecast.sample.actors;

import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.sample.data.Spot;
import org.jspecify.annotations.Nullable;

/** What the rules remember of a character between two frames, and no player is told. */
@ReplicatedStruct
public final class Mind {
  /** The land of the camp with this number. */
  public record Home(int camp, Spot centre, int radius) {}

  /** Null for a hero, and for a pet, which has nowhere to return to if it is set loose. */
  public @Nullable Home home;

  /** The next stop of its patrol. */
  public @Nullable Spot goal;

  /** The distance from which it attacks. */
  public int aggressiveness;

  public int framesToWait;
  public int framesAstray;
  public int framesUntilSwing;
  public int framesSinceHurt;
}
