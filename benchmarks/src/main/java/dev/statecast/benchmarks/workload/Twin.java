package dev.statecast.benchmarks.workload;

/** An actor that holds a reference actor's values, but declares them in another way. */
public interface Twin {
  /** Takes every value of a reference actor. */
  void copy(Character from);
}
