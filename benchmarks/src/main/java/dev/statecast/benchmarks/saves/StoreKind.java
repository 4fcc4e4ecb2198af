package dev.statecast.benchmarks.saves;

import dev.statecast.benchmarks.workload.Character;
import java.util.List;

/** The contenders of the save benchmark. */
public enum StoreKind {
  /** {@code saveAll}, and {@code load} into a new world. */
  STATECAST,
  /** Kryo at its fastest: registered classes, no references, and objects that are in no world. */
  KRYO,
  /** That, and then spawning the objects in a new world, as a game must before they replicate. */
  KRYO_AND_SPAWN,
  /**
   * Kryo set to restore references and cycles as a save does, with objects that are in no world.
   */
  KRYO_WITH_REFERENCES;

  public Store create(List<Character> characters) {
    return switch (this) {
      case STATECAST -> new StatecastStore(characters);
      case KRYO, KRYO_AND_SPAWN, KRYO_WITH_REFERENCES -> new KryoStore(characters, this);
    };
  }
}
