package dev.statecast.micrometer;

import static dev.statecast.micrometer.Description.meter;

import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.internal.loop.StepLoop;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;

/** A simulation's steps and corrections. It needs {@code statecast-prediction}. */
@SuppressWarnings("exports") // Whoever has a simulation reads its module.
public final class SimulationMetrics extends StatecastMetrics {
  /** For the only simulation in a registry. */
  public SimulationMetrics(Simulation simulation) {
    this(simulation, Tags.empty());
  }

  /** With tags, as for {@link WorldMetrics#WorldMetrics(dev.statecast.World, Iterable)}. */
  public SimulationMetrics(Simulation simulation, Iterable<Tag> tags) {
    super(sampler(simulation, tags));
  }

  private static Sampler sampler(Simulation simulation, Iterable<Tag> tags) {
    Sampler sampler = new Sampler(StepLoop.of(simulation).world, tags);
    sampler.counter(meter("prediction.steps", "Steps run, without replays"), simulation::steps);
    sampler.counter(
        meter("prediction.corrections", "A client's steps that turned out wrong"),
        simulation::corrections);
    sampler.counter(
        meter("prediction.steps.replayed", "Steps that a client ran again"),
        simulation::replayedSteps);
    sampler.counter(
        meter("prediction.steps.idle", "Steps that silent clients' actors ran with the idle input"),
        simulation::idleSteps);
    return sampler;
  }
}
