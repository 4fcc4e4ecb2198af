package dev.statecast.testkit;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.function.IntUnaryOperator;

/** An actor whose setter a test can break. */
@Replicated(needsFactory = true)
class Gauge {
  private final IntUnaryOperator setter;
  private int reading;

  Gauge(IntUnaryOperator setter) {
    this.setter = setter;
  }

  @ReplicatedProperty
  int getReading() {
    return reading;
  }

  void setReading(int value) {
    reading = setter.applyAsInt(value);
  }
}
