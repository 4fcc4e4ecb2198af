package dev.statecast.benchmarks.workload;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** The three reference layers again, with positions and angles to 0.01. */
public final class Rounded {
  private Rounded() {}

  /** See {@link Actor}. */
  @Replicated
  public static class RoundedActor {
    @ReplicatedProperty(precision = 0.01)
    public float x;

    @ReplicatedProperty(precision = 0.01)
    public float y;

    @ReplicatedProperty(precision = 0.01)
    public float z;

    @ReplicatedProperty(precision = 0.01)
    public float yaw;

    @ReplicatedProperty public boolean hidden;
    @ReplicatedProperty public int team;
  }

  /** See {@link Pawn}. */
  @Replicated
  public static class RoundedPawn extends RoundedActor {
    @ReplicatedProperty public float vx;
    @ReplicatedProperty public float vy;
    @ReplicatedProperty public float vz;
    @ReplicatedProperty public int controllerId;
  }

  /** See {@link Character}. */
  @Replicated
  public static class RoundedCharacter extends RoundedPawn implements Twin {
    @ReplicatedProperty public int health;
    @ReplicatedProperty public int maxHealth;
    @ReplicatedProperty public int level;
    @ReplicatedProperty public long experience;
    @ReplicatedProperty public String name = "";
    @ReplicatedProperty public Mode mode = Mode.WALKING;

    @Override
    public void copy(Character from) {
      x = from.x;
      y = from.y;
      z = from.z;
      yaw = from.yaw;
      hidden = from.hidden;
      team = from.team;
      vx = from.vx;
      vy = from.vy;
      vz = from.vz;
      controllerId = from.controllerId;
      health = from.health;
      maxHealth = from.maxHealth;
      level = from.level;
      experience = from.experience;
      name = from.name;
      mode = from.mode;
    }
  }
}
