package dev.statecast.micrometer;

import static dev.statecast.micrometer.Description.meter;

import dev.statecast.prediction.Match;
import dev.statecast.prediction.internal.loop.MatchLoop;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;

/** A match's rollbacks and waits in one world. It needs {@code statecast-prediction}. */
@SuppressWarnings("exports") // Whoever has a match reads its module.
public final class MatchMetrics extends StatecastMetrics {
  /** For the only match in a registry. */
  public MatchMetrics(Match match) {
    this(match, Tags.empty());
  }

  /** With tags, as for {@link WorldMetrics#WorldMetrics(dev.statecast.World, Iterable)}. */
  public MatchMetrics(Match match, Iterable<Tag> tags) {
    super(sampler(match, tags));
  }

  private static Sampler sampler(Match match, Iterable<Tag> tags) {
    Sampler sampler = new Sampler(MatchLoop.of(match).world, tags);
    sampler.counter(meter("match.rollbacks", "Guesses that turned out wrong"), match::rollbacks);
    sampler.counter(meter("match.steps.replayed", "Steps that ran again"), match::replayedSteps);
    sampler.counter(
        meter("match.steps.waited", "Steps that were due, and lacked an input"),
        match::waitedSteps);
    sampler.gauge(
        meter("match.input.delay", "How many steps after it is read an input counts"),
        match::inputDelay);
    return sampler;
  }
}
