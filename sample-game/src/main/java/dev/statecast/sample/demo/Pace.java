package dev.statecast.sample.demo;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Keeps a loop at a steady rate. After a stall it carries on, and does not race to catch up. */
public final class Pace {
  private final long frameNanos;
  private long next = System.nanoTime();

  public Pace(Duration frameTime) {
    frameNanos = frameTime.toNanos();
  }

  public void awaitFrame() {
    long now = System.nanoTime();
    next = now - next > frameNanos ? now : next + frameNanos;
    LockSupport.parkNanos(next - now);
  }
}
