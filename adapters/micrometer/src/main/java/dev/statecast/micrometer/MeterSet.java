package dev.statecast.micrometer;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Meters that join and leave registries together. It has no reference to a world. */
final class MeterSet {
  /** How to make one meter in any registry. */
  interface Definition {
    Meter register(MeterRegistry registry);

    /** The meter is known to be this set's own, and may be written to. */
    default void adopt(Meter meter) {}
  }

  /** Of two worlds that bind the same tags at once, the second must find the first's meters. */
  private static final Object LOCK = new Object();

  private final List<Definition> definitions = new ArrayList<>();
  private final IdentityHashMap<MeterRegistry, List<Meter>> bound = new IdentityHashMap<>();
  private volatile boolean isClosed;

  boolean isClosed() {
    return isClosed;
  }

  /** Also adds them to the registries that are bound already. */
  void add(List<Definition> more) {
    synchronized (LOCK) {
      definitions.addAll(more);
      bound.forEach((registry, meters) -> meters.addAll(register(more, registry)));
    }
  }

  void bindTo(MeterRegistry registry) {
    synchronized (LOCK) {
      if (isClosed) {
        throw new IllegalStateException("these metrics or their world are closed");
      }
      bound.computeIfAbsent(registry, unbound -> register(definitions, unbound));
    }
  }

  void close() {
    synchronized (LOCK) {
      isClosed = true;
      bound.forEach(MeterSet::remove);
      bound.clear();
    }
  }

  /** Registers all of them or none. */
  private static List<Meter> register(List<Definition> definitions, MeterRegistry registry) {
    // A registry answers a taken id with the meter that has it. Its filters may change ids, so
    // only that answer tells.
    Set<Meter> taken = metersIn(registry);
    List<Meter> meters = new ArrayList<>();
    try {
      for (Definition definition : definitions) {
        Meter meter = definition.register(registry);
        if (taken.contains(meter)) {
          Meter.Id id = meter.getId();
          throw new IllegalArgumentException(
              "the registry has "
                  + id.getName()
                  + " with the tags "
                  + id.getTags()
                  + " already; give each world its own tags, such as Tags.of(\"world\", name)");
        }
        meters.add(meter);
      }
    } catch (RuntimeException e) {
      remove(registry, meters);
      throw e;
    }
    for (int i = 0; i < meters.size(); i++) {
      definitions.get(i).adopt(meters.get(i));
    }
    return meters;
  }

  /** If the game has removed one, another world's meter may have its id by now. */
  private static void remove(MeterRegistry registry, List<Meter> meters) {
    meters.stream().filter(metersIn(registry)::contains).forEach(registry::remove);
  }

  /** By identity, since meters with the same id are equal. */
  private static Set<Meter> metersIn(MeterRegistry registry) {
    Set<Meter> meters = Collections.newSetFromMap(new IdentityHashMap<>());
    meters.addAll(registry.getMeters());
    return meters;
  }
}
