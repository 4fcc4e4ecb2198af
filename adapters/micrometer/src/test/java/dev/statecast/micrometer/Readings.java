package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads a registry as a test wants it. */
final class Readings {
  private Readings() {}

  /** The first measurement of the one meter with this name and these tags. */
  static double value(MeterRegistry registry, String name, String... tags) {
    List<Meter> found = List.copyOf(registry.get("statecast." + name).tags(tags).meters());
    assertThat(found).hasSize(1);
    return found.get(0).measure().iterator().next().getValue();
  }

  /** The counters of a name that are not zero, by the values of their tags. */
  static Map<String, Integer> counts(MeterRegistry registry, String name) {
    Map<String, Integer> counts = new TreeMap<>();
    for (FunctionCounter counter : registry.get("statecast." + name).functionCounters()) {
      if (counter.count() != 0) {
        List<String> values = counter.getId().getTags().stream().map(Tag::getValue).toList();
        counts.put(String.join(" ", values), (int) counter.count());
      }
    }
    return counts;
  }

  /** Each series of a scrape in Prometheus's text format. */
  static Map<String, Double> series(String scrape) {
    Map<String, Double> series = new TreeMap<>();
    for (String line : scrape.lines().filter(line -> !line.startsWith("#")).toList()) {
      int space = line.lastIndexOf(' ');
      series.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
    }
    return series;
  }
}
