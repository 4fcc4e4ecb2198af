package dev.statecast.tests.core;

import dev.statecast.World;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Runs worlds that are linked by a real transport, which the testkit's clock does not drive. */
public final class Ticking {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private Ticking() {}

  public static void until(BooleanSupplier done, World... worlds) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new AssertionError("still waiting after " + PATIENCE);
      }
      for (World world : worlds) {
        world.tick();
      }
      Thread.onSpinWait();
    }
  }
}
