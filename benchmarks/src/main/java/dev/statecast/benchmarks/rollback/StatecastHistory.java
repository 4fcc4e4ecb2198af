package dev.statecast.benchmarks.rollback;

import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.internal.engine.Internals;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import java.util.List;

/** It makes the calls that a match makes. */
final class StatecastHistory implements History {
  /** A match keeps its confirmed steps until the peers have compared their checksums. */
  private static final int KEPT_STEPS = 2 * DEPTH;

  private final World world = new World(GameSchema.get());
  private final WorldHistory history;
  private long confirmed;

  StatecastHistory(List<Character> crowd) {
    crowd.forEach(world::spawn);
    history = new WorldHistory(Internals.engine(world));
    history.start(confirmed);
  }

  @Override
  public void record() {
    history.open();
    history.record();
  }

  @Override
  public void goBack() {
    history.restore(confirmed);
  }

  @Override
  public long confirmNext() {
    long checksum = history.confirmNext();
    history.forgetUpTo(++confirmed - KEPT_STEPS);
    return checksum;
  }

  @Override
  public void close() {
    world.close();
  }
}
