package dev.statecast.tests.docs;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;

/** The actor that most guides use. */
@Replicated
class Monster {
  @ReplicatedProperty String name = "";
  @ReplicatedProperty float x;
  @ReplicatedProperty float y;
  @ReplicatedProperty final List<String> curses = new ArrayList<>();
  @ReplicatedProperty Monster leader; // a reference to another actor

  int flinches; // not marked, so it stays on its own machine

  @ReplicatedProperty(onChange = "healthChanged")
  int health = 100;

  void healthChanged(int previous) {
    if (health < previous) {
      flinches++;
    }
  }
}
