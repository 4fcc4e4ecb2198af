package game;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.prediction.Step;
import java.util.ArrayList;
import java.util.List;

@Replicated
public class Character extends Actor {
  public enum Mode {
    IDLE,
    FIGHTING
  }

  public record Item(String name, int count) {}

  public record Steering(float turn, boolean jump) {}

  @ReplicatedProperty(onChange = "healthChanged")
  private int health = 100;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  final List<Item> items = new ArrayList<>();

  @ReplicatedProperty long experience;
  @ReplicatedProperty Mode mode;
  @ReplicatedProperty String name;
  @ReplicatedProperty Actor target;
  @ReplicatedProperty Stats stats;

  void healthChanged(int previous) {}

  @Rpc(value = To.AUTHORITY, reliable = false)
  void move(float x, float y) {}

  @Rpc(value = To.AUTHORITY, anyone = true, formerly = "pay")
  private int trade(Connection caller, Item offer, Stats witness) {
    return 0;
  }

  @Rpc(To.OBSERVERS)
  public void wave() {}

  @Predicted(formerly = "walk")
  void steer(Steering input, Step step) {}

  @Predicted
  private void switchTo(Mode input, Step step) {}
}
