package dev.statecast.micrometer;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Records each time in the timers of all the registries that it is bound to. */
final class SharedTimer implements MeterSet.Definition {
  private final Timer.Builder builder;

  /** An array, so that a loop over it allocates nothing. */
  @SuppressWarnings("VolatileArrayField") // It is replaced whole.
  private volatile Timer[] timers = new Timer[0];

  SharedTimer(Description meter, Tags tags, Duration... buckets) {
    builder =
        Timer.builder(meter.name())
            .description(meter.text())
            .tags(tags)
            .serviceLevelObjectives(buckets);
  }

  @Override
  public Meter register(MeterRegistry registry) {
    return builder.register(registry);
  }

  @Override
  public void adopt(Meter meter) {
    Timer[] more = Arrays.copyOf(timers, timers.length + 1);
    more[more.length - 1] = (Timer) meter;
    timers = more;
  }

  void record(long nanos) {
    for (Timer timer : timers) {
      timer.record(nanos, TimeUnit.NANOSECONDS);
    }
  }
}
