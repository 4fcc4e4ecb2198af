package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public class Flag {
  public record Wind(double speed, int degrees) {}

  @ReplicatedProperty(precision = 0.01)
  final Spot spot = new Spot();

  @ReplicatedProperty Wind wind;
}
