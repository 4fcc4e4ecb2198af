package dev.statecast.benchmarks.games;

import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Rounded.RoundedCharacter;
import dev.statecast.benchmarks.workload.Vectored.VectoredCharacter;

/** Every game, in the order of the table. */
public enum GameKind {
  TYPICAL("typical, exact"),
  TYPICAL_ROUNDED("typical, to 0.01"),
  WALK("walk, to 0.01"),
  WALK_IN_VECTORS("walk, to 0.01, in a vector"),
  LOG("log"),
  HOLDINGS("holdings");

  public final String label;

  GameKind(String label) {
    this.label = label;
  }

  Game create() {
    return switch (this) {
      case TYPICAL -> new Crowd(Mix.TYPICAL);
      case TYPICAL_ROUNDED -> new Crowd(Mix.TYPICAL, RoundedCharacter::new);
      case WALK -> new Crowd(Mix.WALK, RoundedCharacter::new);
      case WALK_IN_VECTORS -> new Crowd(Mix.WALK, VectoredCharacter::new);
      case LOG -> new Log();
      case HOLDINGS -> new Holdings();
    };
  }
}
