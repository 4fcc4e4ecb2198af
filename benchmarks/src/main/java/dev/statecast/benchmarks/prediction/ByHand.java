package dev.statecast.benchmarks.prediction;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mode;
import dev.statecast.benchmarks.workload.Rounded.RoundedCharacter;
import java.util.Arrays;

/** Histories as a game would write them: a ring of snapshot objects, and a copy of each field. */
@SuppressWarnings("JavaLangClash")
final class ByHand {
  private ByHand() {}

  static final class OfRunner implements Rollback.History {
    private static final class SavedRunner {
      float x;
      float y;
      float vy;
      int health;
      boolean grounded;
    }

    private final SavedRunner[] ring = new SavedRunner[Rollback.WINDOW];
    private final Runner actor;

    OfRunner(Runner actor) {
      this.actor = actor;
      Arrays.setAll(ring, i -> new SavedRunner());
    }

    @Override
    public void record(long step) {
      SavedRunner to = ring[(int) step & (Rollback.WINDOW - 1)];
      to.x = actor.x;
      to.y = actor.y;
      to.vy = actor.vy;
      to.health = actor.health;
      to.grounded = actor.grounded;
    }

    @Override
    public void restore(long step) {
      SavedRunner from = ring[(int) step & (Rollback.WINDOW - 1)];
      actor.x = from.x;
      actor.y = from.y;
      actor.vy = from.vy;
      actor.health = from.health;
      actor.grounded = from.grounded;
    }
  }

  private static final class SavedCharacter {
    float x;
    float y;
    float z;
    float yaw;
    boolean hidden;
    int team;
    float vx;
    float vy;
    float vz;
    int controllerId;
    int health;
    int maxHealth;
    int level;
    long experience;
    String name = "";
    Mode mode = Mode.WALKING;
  }

  static final class OfCharacter implements Rollback.History {
    private final SavedCharacter[] ring = new SavedCharacter[Rollback.WINDOW];
    private final Character actor;

    OfCharacter(Character actor) {
      this.actor = actor;
      Arrays.setAll(ring, i -> new SavedCharacter());
    }

    @Override
    public void record(long step) {
      SavedCharacter to = ring[(int) step & (Rollback.WINDOW - 1)];
      to.x = actor.x;
      to.y = actor.y;
      to.z = actor.z;
      to.yaw = actor.yaw;
      to.hidden = actor.hidden;
      to.team = actor.team;
      to.vx = actor.vx;
      to.vy = actor.vy;
      to.vz = actor.vz;
      to.controllerId = actor.controllerId;
      to.health = actor.health;
      to.maxHealth = actor.maxHealth;
      to.level = actor.level;
      to.experience = actor.experience;
      to.name = actor.name;
      to.mode = actor.mode;
    }

    @Override
    public void restore(long step) {
      SavedCharacter from = ring[(int) step & (Rollback.WINDOW - 1)];
      actor.x = from.x;
      actor.y = from.y;
      actor.z = from.z;
      actor.yaw = from.yaw;
      actor.hidden = from.hidden;
      actor.team = from.team;
      actor.vx = from.vx;
      actor.vy = from.vy;
      actor.vz = from.vz;
      actor.controllerId = from.controllerId;
      actor.health = from.health;
      actor.maxHealth = from.maxHealth;
      actor.level = from.level;
      actor.experience = from.experience;
      actor.name = from.name;
      actor.mode = from.mode;
    }
  }

  static final class OfRounded implements Rollback.History {
    private final SavedCharacter[] ring = new SavedCharacter[Rollback.WINDOW];
    private final RoundedCharacter actor;

    OfRounded(RoundedCharacter actor) {
      this.actor = actor;
      Arrays.setAll(ring, i -> new SavedCharacter());
    }

    @Override
    public void record(long step) {
      SavedCharacter to = ring[(int) step & (Rollback.WINDOW - 1)];
      to.x = actor.x;
      to.y = actor.y;
      to.z = actor.z;
      to.yaw = actor.yaw;
      to.hidden = actor.hidden;
      to.team = actor.team;
      to.vx = actor.vx;
      to.vy = actor.vy;
      to.vz = actor.vz;
      to.controllerId = actor.controllerId;
      to.health = actor.health;
      to.maxHealth = actor.maxHealth;
      to.level = actor.level;
      to.experience = actor.experience;
      to.name = actor.name;
      to.mode = actor.mode;
    }

    @Override
    public void restore(long step) {
      SavedCharacter from = ring[(int) step & (Rollback.WINDOW - 1)];
      actor.x = from.x;
      actor.y = from.y;
      actor.z = from.z;
      actor.yaw = from.yaw;
      actor.hidden = from.hidden;
      actor.team = from.team;
      actor.vx = from.vx;
      actor.vy = from.vy;
      actor.vz = from.vz;
      actor.controllerId = from.controllerId;
      actor.health = from.health;
      actor.maxHealth = from.maxHealth;
      actor.level = from.level;
      actor.experience = from.experience;
      actor.name = from.name;
      actor.mode = from.mode;
    }
  }
}
