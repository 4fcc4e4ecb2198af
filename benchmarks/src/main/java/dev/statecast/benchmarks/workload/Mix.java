package dev.statecast.benchmarks.workload;

/** What changes in each frame. */
public enum Mix {
  IDLE(0, 0),
  TYPICAL(10, 1),
  BUSY(100, 0),
  /** The same tenth always moves, each along its yaw. */
  WALK(10, 1);

  /** The share of the actors that move. */
  final int movingPercent;

  /** The share of the actors that change health. */
  final int hurtPercent;

  Mix(int movingPercent, int hurtPercent) {
    this.movingPercent = movingPercent;
    this.hurtPercent = hurtPercent;
  }
}
