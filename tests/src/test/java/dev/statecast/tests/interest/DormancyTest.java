package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import org.junit.jupiter.api.Test;

class DormancyTest extends TwoClients {
  private final InterestProp prop = new InterestProp();

  @Test
  void aDormantClassIsReadOnlyWhenWoken() {
    int id = server.spawn(prop);
    prop.setWear(1);
    frame();
    prop.setWear(2);
    prop.reads = 0;
    frame();
    World late = network.addClient();
    network.settle();
    assertThat(prop.reads).isEqualTo(0);
    assertThat(late.find(id, InterestProp.class).getWear()).isEqualTo(1);

    server.wake(prop);
    frame();
    assertThat(a.find(id, InterestProp.class).getWear()).isEqualTo(2);
    prop.reads = 0;
    frame();
    assertThat(prop.reads).isEqualTo(0);
  }

  @Test
  void anyActorCanSleepAndItsLastChangeStillGoes() {
    InterestUnit unit = spawn("unit");
    frame();
    unit.health = 1;
    server.setDormant(unit, true);
    frame();
    unit.health = 2;
    frame();
    assertThat(on(a, unit).health).isEqualTo(1);

    server.setDormant(unit, false);
    frame();
    assertThat(on(a, unit).health).isEqualTo(2);
  }

  @Test
  void aSleepersReferenceClearsWithItsTarget() {
    InterestUnit unit = spawn("unit");
    unit.target = spawn("target");
    server.setDormant(unit, true);
    frame();
    assertThat(on(a, unit).target).isNotNull();

    server.despawn(unit.target);
    frame();

    assertThat(on(a, unit).target).isNull();
  }
}
