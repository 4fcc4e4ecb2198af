package dev.statecast.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Objects;

/**
 * Meters of one world. Create them on the world's thread. Any thread may then bind, read or close
 * them, since they show copies that the world makes at the end of each tick.
 *
 * <p>They last until they or the world are closed. You need not keep this object, and neither it
 * nor a registry keeps the world from being collected.
 */
public abstract class StatecastMetrics implements MeterBinder, AutoCloseable {
  private final MeterSet meters;

  StatecastMetrics(Sampler sampler) {
    meters = sampler.start();
  }

  /**
   * Adds the meters to a registry, unless it has them already.
   *
   * @throws IllegalArgumentException if it has another world's with the same tags
   * @throws IllegalStateException if this or its world is closed
   */
  @Override
  public final void bindTo(MeterRegistry registry) {
    meters.bindTo(Objects.requireNonNull(registry, "registry"));
  }

  /** Removes the meters from every registry, and stops measuring. */
  @Override
  public final void close() {
    meters.close();
  }
}
