package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.core.elsewhere.CoreVehicle;
import org.junit.jupiter.api.Test;

class LayersTest extends NetworkFixture {
  interface Armed {}

  /** Unmarked, between two layers. */
  abstract static class Tracked extends CoreVehicle {
    int local;
  }

  @Replicated
  static class CoreTank extends Tracked implements Armed {
    @SuppressWarnings("HidingField") // That is what is tested.
    @ReplicatedProperty
    int speed;
  }

  @ReplicatedAsParent
  static class PaintedTank extends CoreTank {}

  @Replicated
  static class CoreEmptyTank extends CoreTank {}

  @Test
  void everyLayerArrivesAndAHiddenFieldKeepsItsOwnValue() {
    CoreTank tank = spawn(new CoreTank());
    for (int round = 0; round < 20; round += 10) {
      tank.equip(round + 1, round + 2, round + 3);
      tank.speed = round + 4;
      tank.local = 5;
      network.settle();

      CoreTank copy = on(a, tank);
      assertThat(copy.equipment()).containsExactly(round + 1, round + 2, round + 3).inOrder();
      assertThat(copy.speed).isEqualTo(round + 4);
      assertThat(copy.local).isEqualTo(0);
    }
  }

  @Test
  void aClassWithNoPropertyOfItsOwnKeepsItsClass() {
    CoreEmptyTank tank = spawn(new CoreEmptyTank());
    tank.speed = 3;
    network.settle();

    assertThat(on(a, tank).speed).isEqualTo(3);
  }

  @Test
  void allFindsByLayerUnmarkedClassOrInterface() {
    CoreTank plain = spawn(new CoreTank());
    CoreTank painted = spawn(new PaintedTank());
    CoreActor other = spawn(new CoreActor());

    assertThat(server.all(CoreVehicle.class)).containsExactly(plain, painted);
    assertThat(server.all(Tracked.class)).containsExactly(plain, painted);
    assertThat(server.all(Armed.class)).containsExactly(plain, painted);
    assertThat(server.all(PaintedTank.class)).containsExactly(painted);
    assertThat(server.all(Object.class)).containsExactly(plain, painted, other);
  }
}
