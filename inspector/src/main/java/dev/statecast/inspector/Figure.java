package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.internal.probe.Gauges;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;

/** One reading of a gauge that another module offers. */
record Figure(String name, double value) {
  static List<Figure> ofWorld(Gauges gauges) {
    return read(gauges.ofWorld(), DoubleSupplier::getAsDouble);
  }

  static List<Figure> of(Connection connection, Gauges gauges) {
    return read(gauges.perConnection(), gauge -> gauge.applyAsDouble(connection));
  }

  /** Leaves out what JSON has no number for. */
  private static <G> List<Figure> read(Map<String, G> gauges, ToDoubleFunction<G> reading) {
    return gauges.entrySet().stream()
        .map(gauge -> new Figure(gauge.getKey(), reading.applyAsDouble(gauge.getValue())))
        .filter(figure -> Double.isFinite(figure.value))
        .toList();
  }
}
