package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only where a component is at the end of a tick counts. The sword has a plain child. */
class ComponentMovesTest extends TwoClients {
  private final InterestUnit corpse = spawn("corpse");
  private final InterestUnit hero = spawn("hero");
  private final InterestUnit sword = InterestUnit.named("sword");
  private final InterestUnit rune = spawn("rune");
  private final int swordId;
  private final List<String> seen;

  ComponentMovesTest() {
    corpse.weapon = sword;
    sword.origin = "forged";
    frame();
    server.setParent(rune, sword);
    sword.origin = "stolen";
    network.settle();
    swordId = server.netId(sword);
    seen = lifecycle(a);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "take despawn",
        "despawn take",
        "drop despawn take",
        "drop take despawn",
        "drop close take despawn",
        "despawn close take"
      })
  void lootOutlivesItsOldHolder(String moves) {
    for (String move : moves.split(" ", -1)) {
      switch (move) {
        case "drop" -> corpse.weapon = null;
        case "take" -> hero.weapon = sword;
        case "close" -> toB.close("bye");
        default -> server.despawn(corpse);
      }
    }
    frame();

    assertThat(server.netId(sword)).isEqualTo(swordId);
    assertThat(server.parent(rune)).isSameInstanceAs(sword);
    assertThat(on(a, hero).weapon.origin).isEqualTo("forged");
    assertThat(seen).containsExactly("corpse DESTROYED");
  }

  @Test
  void whatNobodyTakesGoesWithItsHolderAtOnce() {
    server.despawn(corpse);
    assertThat(names(server)).containsExactly("hero");
    assertThat(server.global().actors()).containsExactly(hero);
    assertThat(server.netId(sword)).isEqualTo(0);
    frame();
    assertThat(seen).containsExactly("corpse DESTROYED", "sword DESTROYED", "rune DESTROYED");
  }

  @Test
  void oneThatIsDespawnedAndPutBackIsSpawnedAgain() {
    corpse.weapon = null;
    server.despawn(sword);
    corpse.weapon = sword;
    frame();
    assertThat(on(a, corpse).weapon.origin).isEqualTo("stolen");
    assertThat(seen).containsExactly("sword DESTROYED", "rune DESTROYED", "sword came");
  }

  @Test
  void oneThatIsSetLooseAndPutBackIsAsSecretAsItsProperty() {
    corpse.weapon = null;
    corpse.bag.add(sword);
    frame();
    corpse.bag.clear();
    server.setParent(sword, null);
    corpse.bag.add(sword);
    frame();
    assertThat(server.parent(sword)).isSameInstanceAs(corpse);
    assertThat(names(a)).containsExactly("corpse", "hero");
  }

  @Test
  void aPooledHolderStartsWithNewComponents() {
    server.despawn(corpse);
    server.spawn(corpse);
    frame();
    assertThat(server.netId(sword)).isNotEqualTo(swordId);
    assertThat(on(a, corpse).weapon.origin).isEqualTo("stolen");
    assertThat(names(a)).containsExactly("corpse", "hero", "sword");
  }

  @Test
  void aHolderAndItsComponentMayChangePlaces() {
    InterestUnit gem = InterestUnit.named("gem");
    sword.weapon = gem;
    frame();
    sword.weapon = null;
    gem.weapon = sword;
    corpse.weapon = gem;
    frame();
    assertThat(on(a, corpse).weapon.weapon).isSameInstanceAs(a.find(swordId, Object.class));
    assertThat(seen).containsExactly("gem came");
  }

  @Test
  void ofTwoHoldersTheOneThatKeepsItHasIt() {
    hero.weapon = sword;
    frame();
    hero.weapon = null;
    frame();
    assertThat(server.parent(sword)).isSameInstanceAs(corpse);
    assertThat(seen).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDormantActorKeepsItsReference(boolean isDespawnedItself) {
    InterestUnit altar = spawn("altar");
    altar.target = sword;
    server.setDormant(altar, true);
    frame();
    server.despawn(isDespawnedItself ? sword : corpse);
    corpse.weapon = null;
    hero.weapon = sword;
    frame();
    World late = network.addClient();
    network.settle();
    assertThat(on(late, altar).target).isSameInstanceAs(on(late, sword));
  }
}
