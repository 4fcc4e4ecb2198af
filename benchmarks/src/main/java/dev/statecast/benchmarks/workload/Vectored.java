package dev.statecast.benchmarks.workload;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** The layers of {@link Rounded}, with the position in a vector. */
public final class Vectored {
  private Vectored() {}

  /** See {@link Actor}. */
  @Replicated
  public static class VectoredActor {
    @ReplicatedProperty(precision = 0.01)
    public Vec3 position = new Vec3();

    @ReplicatedProperty(precision = 0.01)
    public float yaw;

    @ReplicatedProperty public boolean hidden;
    @ReplicatedProperty public int team;
  }

  /** See {@link Pawn}. */
  @Replicated
  public static class VectoredPawn extends VectoredActor {
    @ReplicatedProperty public float vx;
    @ReplicatedProperty public float vy;
    @ReplicatedProperty public float vz;
    @ReplicatedProperty public int controllerId;
  }

  /** See {@link Character}. */
  @Replicated
  public static class VectoredCharacter extends VectoredPawn implements Twin {
    @ReplicatedProperty public int health;
    @ReplicatedProperty public int maxHealth;
    @ReplicatedProperty public int level;
    @ReplicatedProperty public long experience;
    @ReplicatedProperty public String name = "";
    @ReplicatedProperty public Mode mode = Mode.WALKING;

    @Override
    public void copy(Character from) {
      position.x = from.x;
      position.y = from.y;
      position.z = from.z;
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
