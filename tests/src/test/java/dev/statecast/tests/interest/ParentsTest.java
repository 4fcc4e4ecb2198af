package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParentsTest extends TwoClients {
  private final InterestUnit hero = spawn("hero");
  private final InterestUnit pet = spawn("pet");
  private final InterestUnit collar = spawn("collar");

  @BeforeEach
  void makeAFamily() {
    server.setParent(pet, hero);
    server.setParent(collar, pet);
    collar.secret = "address";
    frame();
  }

  @Test
  void childrenFollowOwnerChannelsAndLifetime() {
    server.setOwner(hero, toA);
    server.move(hero, server.channel("unseen"));
    frame();
    assertThat(on(a, collar).secret).isEqualTo("address");
    assertThat(a.parent(on(a, collar))).isSameInstanceAs(on(a, pet));
    assertThat(names(b)).isEmpty();

    server.despawn(hero);
    frame();
    assertThat(names(server)).isEmpty();
    assertThat(names(a)).isEmpty();
  }

  @Test
  void oneThatIsSetLooseStays() {
    List<String> log = lifecycle(a);
    server.setParent(pet, null);
    server.despawn(hero);
    frame();

    assertThat(log).containsExactly("hero DESTROYED");
    assertThat(a.parent(on(a, pet))).isNull();
    assertThat(a.children(on(a, pet))).containsExactly(on(a, collar));
  }

  @Test
  void aCycleIsRefusedAndAChildIsNotSteeredAlone() {
    assertThrows(IllegalArgumentException.class, () -> server.setParent(hero, collar));
    assertThrows(IllegalArgumentException.class, () -> server.setParent(collar, collar));
    assertThrows(IllegalArgumentException.class, () -> server.setOwner(pet, toA));
    assertThrows(IllegalArgumentException.class, () -> server.channel("red").add(pet));
  }

  @Test
  void aClosedConnectionsFamiliesAreDespawned() {
    server.setOwner(hero, toA);
    network.cut(a);
    network.settle();

    assertThat(names(server)).isEmpty();
    assertThat(names(b)).isEmpty();
  }

  @Test
  void orKeptWithNoOwnerIfTheGameAsks() {
    server.setOwner(hero, toA);
    server.onDisconnection(connection -> connection.setKeepsActors(true));
    network.cut(a);
    network.settle();

    assertThat(names(b)).containsExactly("hero", "pet", "collar");
    assertThat(server.owner(collar)).isNull();
  }
}
