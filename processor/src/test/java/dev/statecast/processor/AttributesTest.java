package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the elements of the annotations put in the description. */
class AttributesTest {
  @TempDir Path folder;

  @Test
  void aClassStatesOnlyItsOwnCondition() throws Exception {
    Project project =
        new Project(folder)
            .build(
                "@Replicated(condition = Condition.ALWAYS, dormant = true) class A {}",
                "@Replicated(condition = Condition.OWNER_ONLY) class B extends A {}",
                "@Replicated class C extends B {}",
                "@Replicated(condition = Condition.ALWAYS) class D extends B {}");
    assertThat(project.description("game.GameSchema").lines().toList())
        .containsAtLeast(
            "class A = 1",
            "class B = 2 condition=OWNER_ONLY extends=A",
            "class C = 3 extends=B",
            "class D = 4 condition=ALWAYS extends=B");
  }

  @Test
  void aComponentMayLieAtAnyDepth() throws Exception {
    Project project =
        new Project(folder)
            .build(
                "@ReplicatedStruct class Bag { Optional<Hero> pet; }",
                "record Slot(Bag bag) {}",
                "@Replicated class Hero { @ReplicatedProperty(component = true) List<Slot> slots; }");
    assertThat(project.description("game.GameSchema"))
        .contains("Hero.slots = 1 list<struct:game.Slot> component=true");
  }
}
