package dev.statecast.prediction.internal.smooth;

import java.util.ArrayList;
import java.util.List;

/** Tells each smoother when the actors are about to move, and when they have. */
public final class Smoothers {
  private final List<Smoother<?>> all = new ArrayList<>();

  public void add(Smoother<?> smoother) {
    all.add(smoother);
  }

  /** Before a step or a correction. */
  public void beforeMove() {
    all.forEach(Smoother::sample);
  }

  public void afterStep() {
    all.forEach(Smoother::afterStep);
  }

  public void afterCorrection() {
    all.forEach(Smoother::afterCorrection);
  }
}
