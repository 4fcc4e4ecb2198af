package dev.statecast.benchmarks.contenders;

/**
 * One side of one way to replicate the characters that its constructor is given. To add one,
 * implement this and list it in {@link ContenderKind}.
 */
public interface Contender extends AutoCloseable {
  /**
   * Runs after the fields have changed and before each {@link #frame}. A receiving side has its
   * sender make the frame here. Neither its time nor its garbage is counted.
   */
  default void prepare() {}

  /** The timed work of one frame. Returns how many bytes it sent or received. */
  long frame();

  @Override
  default void close() {}
}
