package dev.statecast.sample.server;

/** Lets something happen a number of times in each stretch of frames. */
final class Allowance {
  private final int times;
  private final int frames;
  private long start;
  private int used;

  Allowance(int times, int frames) {
    this.times = times;
    this.frames = frames;
  }

  boolean take(long frame) {
    if (frame - start >= frames) {
      start = frame;
      used = 0;
    }
    return used++ < times;
  }
}
