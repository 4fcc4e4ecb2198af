package game;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.Optional;

@Replicated(netId = 1)
public class Match {
  public sealed interface Goal {}

  public record Score(int points) implements Goal {}

  public record Survive(double seconds) implements Goal {}

  @ReplicatedProperty Optional<Goal> goal;
  private boolean paused;
  private int[] goals = {};

  @ReplicatedProperty
  public boolean isPaused() {
    return paused;
  }

  public void setPaused(boolean paused) {
    this.paused = paused;
  }

  @ReplicatedProperty
  public int[] getGoals() {
    return goals;
  }

  public void setGoals(int[] goals) {
    this.goals = goals;
  }

  @Predicted
  void countDown(Step step) {}
}
