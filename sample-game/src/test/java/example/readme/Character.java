package example.readme;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@SuppressWarnings("JavaLangClash") // It is the name that game engines use.
@Replicated
public class Character extends Pawn {
  @ReplicatedProperty(onChange = "healthChanged")
  private int health = 100;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int gold;

  int hitsSeen;

  void healthChanged(int previous) {
    if (health < previous) {
      hitsSeen++;
    }
  }
}
