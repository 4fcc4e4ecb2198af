package dev.statecast.internal.probe;

import dev.statecast.Connection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;

/**
 * The figures that other modules offer to the inspector, in the order they were added. They are
 * added and read on the game's thread. A name that is added again gets the new value, and a value
 * of NaN means that there is nothing to show.
 */
public final class Gauges {
  private final Map<String, DoubleSupplier> ofWorld = new LinkedHashMap<>();
  private final Map<String, ToDoubleFunction<Connection>> perConnection = new LinkedHashMap<>();

  public void add(String name, DoubleSupplier value) {
    ofWorld.put(name, value);
  }

  public void addPerConnection(String name, ToDoubleFunction<Connection> value) {
    perConnection.put(name, value);
  }

  public Map<String, DoubleSupplier> ofWorld() {
    return Collections.unmodifiableMap(ofWorld);
  }

  public Map<String, ToDoubleFunction<Connection>> perConnection() {
    return Collections.unmodifiableMap(perConnection);
  }
}
