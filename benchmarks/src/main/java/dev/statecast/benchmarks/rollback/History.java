package dev.statecast.benchmarks.rollback;

/** The latest steps of a crowd. It starts with the crowd as it is for the confirmed step. */
interface History extends AutoCloseable {
  /** How many steps a peer is ahead of the confirmed one, and goes back. */
  int DEPTH = 8;

  /** Keeps the crowd as it is, as the next step. */
  void record();

  /** Puts the crowd's own objects back as they were after the confirmed step. */
  void goBack();

  /** Makes the step after the confirmed one final, and returns its checksum. */
  long confirmNext();

  @Override
  default void close() {}
}
