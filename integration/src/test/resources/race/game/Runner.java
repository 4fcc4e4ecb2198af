package game;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Has a predicted method of each kind that generated code reaches in its own way. */
@Replicated
class Runner {
  record Move(float dx) {}

  private sealed interface Order {}

  private record Pick(String item) implements Order {}

  private record Rest() implements Order {}

  @Replicated
  private static final class Shadow {
    @ReplicatedProperty int age;

    @Predicted
    public void fade(Step step) {
      age++;
    }
  }

  @ReplicatedProperty(precision = 0.5)
  private float x;

  @ReplicatedProperty private final List<String> items = new ArrayList<>();

  @ReplicatedProperty(component = true)
  private final Shadow shadow = new Shadow();

  private String told = "nothing";

  @Predicted
  void move(Move input, Step step) throws IOException {
    x += input.dx();
  }

  @Predicted
  private void obey(Order order, Step step) {
    if (order instanceof Pick pick && !items.contains(pick.item())) {
      items.add(pick.item());
    }
  }

  @Rpc(To.OWNER)
  public void tell(Order order) {
    told = order instanceof Pick pick ? pick.item() : "rest";
  }

  static void pickUp(Simulation simulation, String item) {
    simulation.input(Order.class, () -> new Pick(item));
  }

  static Object rest() {
    return new Rest();
  }

  float x() {
    return x;
  }

  void knockBack(float distance) {
    x -= distance;
  }

  @Override
  public String toString() {
    return "at " + x + " with " + items + ", told to " + told + ", aged " + (shadow.age > 0);
  }
}
