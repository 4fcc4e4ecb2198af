package dev.statecast.benchmarks.workload;

/** How a character moves. */
public enum Mode {
  WALKING,
  RUNNING,
  SWIMMING,
  FLYING
}
