package dev.statecast.tests.core.elsewhere;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.List;

/** A layer whose fields no class of its subclasses' package can reach directly. */
@Replicated
public abstract class CoreVehicle {
  @ReplicatedProperty private int fuel;
  @ReplicatedProperty int wheels;
  @ReplicatedProperty protected int speed;

  public void equip(int newFuel, int newWheels, int newSpeed) {
    fuel = newFuel;
    wheels = newWheels;
    speed = newSpeed;
  }

  public List<Integer> equipment() {
    return List.of(fuel, wheels, speed);
  }
}
