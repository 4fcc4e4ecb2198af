package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComponentsTest extends TwoClients {
  private final InterestUnit hero = spawn("hero");
  private final InterestUnit sword = InterestUnit.named("sword");

  @Test
  void oneComesAndGoesWithItsField() {
    hero.weapon = sword;
    sword.weapon = InterestUnit.named("gem");
    frame();
    assertThat(on(a, hero).weapon.weapon.name).isEqualTo("gem");
    assertThat(a.children(on(a, hero))).containsExactly(on(a, sword));

    hero.weapon = InterestUnit.named("axe");
    frame();
    assertThat(names(a)).containsExactly("hero", "axe");
  }

  @Test
  void oneThatChangesHandsKeepsItsReplica() {
    InterestUnit thief = spawn("thief");
    hero.weapon = sword;
    frame();
    InterestUnit copy = on(a, sword);

    hero.weapon = null;
    thief.weapon = sword;
    frame();

    assertThat(on(a, thief).weapon).isSameInstanceAs(copy);
    assertThat(a.parent(copy)).isSameInstanceAs(on(a, thief));
  }

  @Test
  void oneIsAsSecretAsItsField() {
    List<byte[]> bytesToA = network.record(a);
    List<byte[]> bytesToB = network.record(b);
    server.setOwner(hero, toA);
    hero.bag.add(sword);
    hero.brain = InterestUnit.named("brain");
    frame();
    assertThat(names(a)).containsExactly("hero", "sword");
    assertThat(text(bytesToA)).doesNotContain("brain");
    assertThat(text(bytesToB)).doesNotContainMatch("sword|brain");

    hero.weapon = hero.bag.remove(0);
    frame();
    assertThat(names(b)).containsExactly("hero", "sword");

    hero.bag.add(sword);
    hero.weapon = null;
    frame();
    assertThat(names(b)).containsExactly("hero");
  }

  @Test
  void aLoadedOneIsStillAComponent() throws IOException {
    hero.bag.add(sword);
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    server.save(hero, save);
    server.despawn(hero);

    InterestUnit back =
        server
            .load(new ByteArrayInputStream(save.toByteArray()), channel("red", toB, 0))
            .root(InterestUnit.class);
    server.setOwner(back, toA);
    frame();
    assertThat(names(a)).containsExactly("hero", "sword");
    assertThat(names(b)).containsExactly("hero");

    back.bag.clear();
    frame();
    assertThat(names(server)).containsExactly("hero");
  }

  @Test
  void aCycleIsReported() {
    hero.weapon = sword;
    sword.weapon = hero;

    assertThrows(ReplicationException.class, this::frame);

    assertThat(server.parent(hero)).isNull();
  }
}
