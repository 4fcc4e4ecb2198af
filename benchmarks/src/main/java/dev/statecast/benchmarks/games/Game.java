package dev.statecast.benchmarks.games;

import java.util.List;

/** Actors and their seeded changes. Two games of one kind go through the same states. */
interface Game {
  long SEED = 0x57A7ECA57L;

  List<?> actors();

  /** Makes one frame's changes. */
  void advance();
}
