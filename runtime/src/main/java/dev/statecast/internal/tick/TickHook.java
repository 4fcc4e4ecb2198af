package dev.statecast.internal.tick;

/** Runs at fixed points of a tick. The methods are in the order that they run. */
public interface TickHook {
  /** A tick starts, or a receive or a send alone. */
  default void enterTick() {}

  /** Closed peers have been let go of, and no link has been read. */
  default void beforeReceive() {}

  /** Every frame that had come has been applied. */
  default void afterReceive() {}

  default void beforeDiff() {}

  /** Only the tick's errors are still to be reported. */
  default void afterTick() {}

  /** It is about to return, or to throw. */
  default void exitTick() {}

  /** The world is about to close, and can still send. */
  default void worldClosing() {}

  /** Every connection has closed with the world. */
  default void worldClosed() {}
}
