package dev.statecast.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AssertConvergedTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final Unit unit = new Unit();
  private Unit owned;
  private Unit observed;

  @BeforeEach
  void spawnAnOwnedUnitAndChangeItsConditionalProperties() {
    network.settle();
    unit.gold = unit.aim = unit.seed = unit.ammo = unit.threat = 10;
    int id = server.spawn(unit);
    server.setOwner(unit, network.connectionTo(network.client(0)));
    network.settle();
    unit.gold = unit.aim = unit.seed = unit.ammo = unit.threat = 20;
    network.settle();
    network.assertConverged();
    owned = network.client(0).find(id, Unit.class);
    observed = network.client(1).find(id, Unit.class);
  }

  @Test
  void namesTheActorThePropertyAndBothValues() {
    observed.health = 7;
    assertThat(failure())
        .isEqualTo(
            "1 difference:\n  Unit with NetId 524289: Unit.health is 0 on the server and 7 on client 1");
  }

  @Test
  void floatsCompareByBits() {
    observed.x = -0f;
    assertThat(failure()).contains("0.0 on the server and -0.0");
  }

  @Test
  void looksInsideValues() {
    unit.order = new Unit.Move(1, 2);
    unit.scores.put("a", 1);
    unit.scores.put("b", 2);
    network.settle();
    observed.order = new Unit.Move(1, 3);
    observed.slots[8] = 1;
    observed.scores.put("a", observed.scores.remove("a"));
    owned.scores.put("b", 3);
    owned.friends.add(null);
    assertThat(failure()).startsWith("5 differences");
  }

  @Test
  void ownerOnly() {
    owned.gold = 0;
    observed.gold = 20;
    assertThat(failure()).contains("Unit.gold is 20 on the server and 0 on client 0");
    assertThat(failure()).contains("20 on client 1, which is not the owner");
  }

  @Test
  void skipOwner() {
    owned.aim = 99;
    network.assertConverged();
    observed.aim = 99;
    assertThat(failure()).contains("Unit.aim");
  }

  @Test
  void initialOnly() {
    owned.seed = 20;
    assertThat(failure()).contains("Unit.seed is 10 on the server and 20 on client 0");
  }

  @Test
  void initialOrOwner() {
    owned.ammo = 10;
    observed.ammo = 20;
    assertThat(failure()).startsWith("2 differences");
  }

  @Test
  void serverOnly() {
    unit.threat = 3;
    network.assertConverged();
    unit.threat = observed.threat = 20;
    assertThat(failure()).contains("server-only");
  }

  @Test
  void aMissingAndASurplusActor() {
    server.despawn(unit);
    server.spawn(new Unit());
    assertThat(failure()).contains("524290 is on the server and missing on client 0");
    assertThat(failure()).contains("524289 is on client 1, which should not have it");
  }

  @Test
  void aReferenceOutOfSightShouldBeNull() {
    unit.target = new Unit();
    unit.friends.add(unit.target);
    unit.enemies.add(unit.target);
    server.spawn(unit.target);
    server.move(unit.target, server.channel("far"));
    network.settle();
    network.assertConverged();
    observed.target = new Unit();
    assertThat(failure()).contains("null on the server and an object that is not in the world");
  }

  @Test
  void aReferenceInSightShouldBeItsReplica() {
    unit.target = unit;
    network.settle();
    network.assertConverged();
    observed.target = null;
    assertThat(failure()).contains("NetId 524289 on the server and null on client 1");
  }

  private String failure() {
    return assertThrows(AssertionError.class, network::assertConverged).getMessage();
  }
}
