package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.proto.ChannelData;
import dev.statecast.benchmarks.proto.CharacterState;
import dev.statecast.benchmarks.proto.MoveMode;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mode;

/** The builders' replicator of one actor's {@link Character} layer, with the values last sent. */
final class CharacterDiffer {
  private final Character character;
  private final int netId;
  private int health;
  private int maxHealth;
  private int level;
  private long experience;
  private String name = "";
  private Mode mode = Mode.WALKING;

  CharacterDiffer(Character character, int netId) {
    this.character = character;
    this.netId = netId;
  }

  /** Adds what has changed to the frame. The shared builder comes empty and is left empty. */
  void diff(CharacterState.Builder state, ChannelData.Builder frame) {
    boolean changed = false;
    if (health != character.health) {
      health = character.health;
      state.setHealth(health);
      changed = true;
    }
    if (maxHealth != character.maxHealth) {
      maxHealth = character.maxHealth;
      state.setMaxHealth(maxHealth);
      changed = true;
    }
    if (level != character.level) {
      level = character.level;
      state.setLevel(level);
      changed = true;
    }
    if (experience != character.experience) {
      experience = character.experience;
      state.setExperience(experience);
      changed = true;
    }
    if (!name.equals(character.name)) {
      name = character.name;
      state.setName(name);
      changed = true;
    }
    if (mode != character.mode) {
      mode = character.mode;
      state.setMode(toProto(mode));
      changed = true;
    }
    if (changed) {
      frame.putCharacterStates(netId, state.build());
      state.clear();
    }
  }

  private static MoveMode toProto(Mode mode) {
    return switch (mode) {
      case WALKING -> MoveMode.WALKING;
      case RUNNING -> MoveMode.RUNNING;
      case SWIMMING -> MoveMode.SWIMMING;
      case FLYING -> MoveMode.FLYING;
    };
  }
}
