package dev.statecast.micrometer;

import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.tick.TickHook;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;

/** Copies figures on the world's thread at the end of each tick, for meters that others read. */
class Sampler implements TickHook {
  /** A game's tag with one of these keys would be overwritten, and two worlds might merge. */
  private static final Set<String> OWN_KEYS = Set.of("cause", "kind", "peer", "phase", "reason");

  /** All that a meter sees. Micrometer holds it weakly, so the world keeps it alive. */
  private static final class Copy {
    volatile double value;
  }

  private record Figure(DoubleSupplier source, Copy copy) {}

  final Engine engine;
  private final Tags tags;
  private final MeterSet meters = new MeterSet();
  private final List<Figure> figures = new ArrayList<>();
  private final List<MeterSet.Definition> unpublished = new ArrayList<>();

  Sampler(World world, Iterable<Tag> tags) {
    engine = Internals.engine(Objects.requireNonNull(world, "world")).open();
    this.tags = Tags.of(Objects.requireNonNull(tags, "tags"));
    for (Tag tag : this.tags) {
      if (OWN_KEYS.contains(tag.getKey())) {
        throw new IllegalArgumentException(
            "the tag \"" + tag.getKey() + "\" is set by Statecast; choose another key");
      }
    }
  }

  /** The source must never go down. */
  final void counter(Description meter, DoubleSupplier source) {
    Copy copy = follow(source);
    Tags all = tagsOf(meter);
    define(
        registry ->
            FunctionCounter.builder(meter.name(), copy, it -> it.value)
                .description(meter.text())
                .baseUnit(meter.unit())
                .tags(all)
                .register(registry));
  }

  final void gauge(Description meter, DoubleSupplier source) {
    Copy copy = follow(source);
    Tags all = tagsOf(meter);
    define(
        registry ->
            Gauge.builder(meter.name(), copy, it -> it.value)
                .description(meter.text())
                .baseUnit(meter.unit())
                .tags(all)
                .register(registry));
  }

  final void timeGauge(Description meter, DoubleSupplier millis) {
    Copy copy = follow(millis);
    Tags all = tagsOf(meter);
    define(
        registry ->
            TimeGauge.builder(meter.name(), copy, TimeUnit.MILLISECONDS, it -> it.value)
                .description(meter.text())
                .tags(all)
                .register(registry));
  }

  final SharedTimer timer(Description meter, Duration... buckets) {
    SharedTimer timer = new SharedTimer(meter, tagsOf(meter), buckets);
    define(timer);
    return timer;
  }

  /** Takes a first sample, so that a scrape before the next tick is right too. */
  MeterSet start() {
    sample();
    engine.loop.hooks.add(this);
    return meters;
  }

  /** Runs before the sources are read. It may define more meters. */
  void measure() {}

  /** Runs once, on the world's thread, after the meters have gone. */
  void stop() {
    engine.loop.hooks.remove(this);
  }

  @Override
  public final void exitTick() {
    if (meters.isClosed()) {
      stop();
    } else {
      sample();
    }
  }

  @Override
  public final void worldClosed() {
    meters.close();
    stop();
  }

  private void sample() {
    measure();
    for (int i = 0; i < figures.size(); i++) {
      Figure figure = figures.get(i);
      figure.copy.value = figure.source.getAsDouble();
    }
    if (!unpublished.isEmpty()) {
      List<MeterSet.Definition> more = List.copyOf(unpublished);
      unpublished.clear();
      meters.add(more);
    }
  }

  private Copy follow(DoubleSupplier source) {
    Copy copy = new Copy();
    figures.add(new Figure(source, copy));
    return copy;
  }

  private Tags tagsOf(Description meter) {
    return tags.and(meter.tags());
  }

  /** The definition must not refer to this object, which refers to the world. */
  private void define(MeterSet.Definition definition) {
    unpublished.add(definition);
  }
}
