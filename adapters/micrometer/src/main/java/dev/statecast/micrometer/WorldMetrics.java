package dev.statecast.micrometer;

import static dev.statecast.micrometer.Description.meter;

import dev.statecast.World;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;

/**
 * A world's ticks, traffic, actors, connections and closes.
 *
 * <pre>{@code
 * new WorldMetrics(world).bindTo(registry);
 * }</pre>
 */
public final class WorldMetrics extends StatecastMetrics {
  /** For the only world in a registry. */
  public WorldMetrics(World world) {
    this(world, Tags.empty());
  }

  /**
   * With tags that tell this world from the others in a registry.
   *
   * @throws IllegalArgumentException if a tag has a key that the meters use themselves
   * @throws IllegalStateException if the world is closed
   */
  public WorldMetrics(World world, Iterable<Tag> tags) {
    super(new WorldSampler(world, tags));
  }

  private static final class WorldSampler extends Sampler {
    private final TickTimes times;
    private final PeerTotals totals;
    private final Closes closes;

    WorldSampler(World world, Iterable<Tag> tags) {
      super(world, tags);
      times = new TickTimes(this, world.counters());
      totals = new PeerTotals(this, engine.peers);
      closes = new Closes(this);
      engine.peers.hooks.add(closes);
      gauge(meter("actors", "The world's own actors and its replicas"), engine.actors::count);
      counter(meter("calls.dropped", "Calls that could not be delivered"), world::droppedCalls);
      counter(
          meter("calls.refused", "Calls that a peer had no right to make"), world::refusedCalls);
    }

    @Override
    public void enterTick() {
      times.enter();
    }

    @Override
    void measure() {
      times.exit();
      totals.measure();
    }

    @Override
    void stop() {
      super.stop();
      engine.peers.hooks.remove(closes);
    }
  }
}
