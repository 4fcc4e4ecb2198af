package dev.statecast.micrometer;

import static dev.statecast.micrometer.Description.meter;

import dev.statecast.WorldCounters;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Times ticks and their phases. A send and the receives before it count as one tick. */
final class TickTimes {
  /** Among them are the frames of 120, 60, 30, 20 and 10 ticks a second, rounded down. */
  private static final Duration[] BUCKETS =
      LongStream.of(1, 2, 4, 8, 16, 33, 50, 100, 250, 1000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  /** Adds up how far a clock moves inside the world's calls. */
  private static final class Stopwatch {
    final LongSupplier clock;
    final SharedTimer timer;
    long start;
    long elapsed;

    Stopwatch(LongSupplier clock, SharedTimer timer) {
      this.clock = clock;
      this.timer = timer;
    }
  }

  private final WorldCounters counters;
  private final Stopwatch[] stopwatches;
  private long ticksAtEntry;

  /** False in the rest of a tick in which this was created. */
  private boolean hasEntered;

  TickTimes(Sampler sampler, WorldCounters counters) {
    this.counters = counters;
    Description tick = meter("tick", "The time that a tick takes, with the game's callbacks");
    Description phase = meter("tick.phase", "The time that one phase of a tick takes");
    stopwatches =
        new Stopwatch[] {
          new Stopwatch(System::nanoTime, sampler.timer(tick, BUCKETS)),
          new Stopwatch(counters::receiveNanos, sampler.timer(phase.tag("phase", "receive"))),
          new Stopwatch(counters::diffNanos, sampler.timer(phase.tag("phase", "diff"))),
          new Stopwatch(counters::sendNanos, sampler.timer(phase.tag("phase", "send")))
        };
  }

  void enter() {
    hasEntered = true;
    ticksAtEntry = counters.ticks();
    for (Stopwatch each : stopwatches) {
      each.start = each.clock.getAsLong();
    }
  }

  void exit() {
    if (!hasEntered) {
      return;
    }
    for (Stopwatch each : stopwatches) {
      each.elapsed += each.clock.getAsLong() - each.start;
      if (counters.ticks() != ticksAtEntry) {
        each.timer.record(each.elapsed);
        each.elapsed = 0;
      }
    }
  }
}
