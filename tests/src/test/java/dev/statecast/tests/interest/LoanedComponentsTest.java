package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.NetId;
import dev.statecast.ReplicationException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the borrower {@code a} does to the components of a hero. */
class LoanedComponentsTest extends TwoClients {
  private final InterestUnit hero = spawn("hero");
  private final InterestUnit axe = InterestUnit.named("axe");
  private final InterestUnit copy;

  LoanedComponentsTest() {
    hero.weapon = InterestUnit.named("sword");
    hero.brain = InterestUnit.named("brain");
    server.handOver(hero, toA);
    network.settle();
    copy = on(a, hero);
  }

  @Test
  void aNewOneArrivesAndTheOldOneGoes() {
    axe.origin = "smithy";
    axe.ammo = "none";
    axe.weapon = InterestUnit.named("gem");
    copy.weapon = axe;
    network.settle();
    axe.health = 7;
    network.settle();
    network.assertConverged();

    InterestUnit watched = on(b, hero).weapon;
    assertThat(List.of(watched.origin, watched.ammo, watched.health))
        .containsExactly("smithy", "none", 7);
    assertThat(names(b)).containsExactly("hero", "axe", "gem");
    assertThat(server.parent(hero.weapon)).isSameInstanceAs(hero);
  }

  @Test
  void itStaysTheSameObjectUnderTheLendersNetId() {
    copy.weapon = axe;
    copy.target = axe;
    network.settle();
    InterestUnit arrived = hero.weapon;
    server.recall(hero);
    network.settle();

    assertThat(hero.weapon).isSameInstanceAs(arrived);
    assertThat(server.isMine(arrived)).isTrue();
    assertThat(NetId.connectionId(server.netId(arrived))).isEqualTo(server.connectionId());
    assertThat(names(a)).containsExactly("hero", "axe");
    assertThat(copy.target).isSameInstanceAs(on(a, arrived));
    assertThat(names(server)).containsExactly("hero", "axe", "brain");
  }

  @Test
  void oneThatIsAddedJustBeforeTheReturnArrives() {
    InterestUnit sword = hero.weapon;
    axe.weapon = copy.weapon;
    copy.weapon = axe;
    a.handOver(copy, network.connection(a, server));
    network.settle();
    assertThat(hero.weapon.name).isEqualTo("axe");
    assertThat(hero.weapon.weapon).isSameInstanceAs(sword);
    assertThat(names(a)).containsExactly("hero", "axe", "sword");
  }

  @Test
  void itOutlivesTheBorrowersConnection() {
    copy.weapon = axe;
    network.settle();
    network.cut(a);
    network.settle();
    assertThat(on(b, hero).weapon.name).isEqualTo("axe");
    assertThat(names(a)).isEmpty();
  }

  @Test
  void itEndsWithAHolderThatTheLenderDespawns() {
    copy.weapon = axe;
    a.send();
    server.despawn(hero);
    network.settle();
    assertThat(names(server)).isEmpty();
    assertThat(names(a)).isEmpty();
  }

  @Test
  void eachIsAsSecretAsTheLendersProperty() {
    List<byte[]> bytesToB = network.record(b);
    copy.bag.add(axe);
    copy.bag.add(copy.weapon);
    copy.weapon = null;
    network.settle();
    assertThat(hero.bag).hasSize(2);
    assertThat(names(b)).containsExactly("hero");
    assertThat(text(bytesToB)).doesNotContain("axe");
  }

  @Test
  void aServerOnlyOneIsReported() {
    copy.weapon = new InterestUnit.Trigger();
    assertThat(assertThrows(ReplicationException.class, this::frame))
        .hasMessageThat()
        .containsMatch("InterestUnit.weapon.*InterestTrigger is server-only");
    copy.weapon = null;
  }

  @Test
  void aBorrowerCannotAddWithoutLimit() {
    for (int i = 0; i <= Limits.defaults().maxActorsPerClient(); i++) {
      copy.bag.add(new InterestUnit());
    }
    network.settle();
    assertThat(toA.closeReason()).contains("Limits.maxActorsPerClient");
    assertThat(names(server)).containsExactly("hero", "sword", "brain");
  }
}
