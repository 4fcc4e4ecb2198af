package game;

public sealed interface Goal {
  record Survive(double seconds) implements Goal {}

  record Score(int points) implements Goal {
    @Override
    public String toString() {
      return points + " points";
    }
  }
}
