package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.statecast.World;
import dev.statecast.sample.actors.Audience;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Looks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CharactersTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");
  private final Seat bob = game.join("Bob");

  @Test
  void aHeroIsMadeFromARaceAndAClassInAnyLetterCase() {
    Character hero = game.join("Cy:HUMAN:Warrior").hero();
    assertThat(List.of(hero.name, hero.race, hero.profession, hero.faction))
        .containsExactly("Cy", "human", "warrior", "town")
        .inOrder();
    assertThat(hero.health.toString()).isEqualTo("150 / 150");
    assertThat(hero.attributes.get("strength").toString()).isEqualTo("20 / 20");
    assertThat(hero.ratings).containsExactly("town", 200, "horde", 20, "wild", 100);
    assertThat(hero.level).isEqualTo(1);
  }

  @Test
  void aHeroMayHave40AttributesAnd100Ratings(@TempDir Path folder) throws IOException {
    String attributes = IntStream.range(4, 40).mapToObj(i -> ", extra" + i).collect(joining());
    String factions =
        IntStream.range(3, 100).mapToObj(i -> "\n  extra" + i + ": {}").collect(joining());
    try (Game large = Game.edited(folder, "]\nfactions:", attributes + "]\nfactions:" + factions)) {
      Character hero = large.join("Cy").hero();
      assertThat(hero.attributes).hasSize(40 - GameData.VITALS.size());
      assertThat(hero.ratings).hasSize(100);
    }
  }

  @Test
  void instancesOfOneTemplateShareNothing() {
    ann.original().attributes.get("strength").add(-5);
    game.settle();
    assertThat(ann.hero().valueOf("strength")).isEqualTo(15);
    assertThat(bob.hero().valueOf("strength")).isEqualTo(20);
  }

  @Test
  void othersSeeVitalsAndEquipmentButNoSecrets() {
    ann.type("/buy rags");
    ann.type("/quest stew");
    Character seen = bob.sees(ann);
    assertThat(List.of(seen.health.max, seen.energy.max, seen.speed.max))
        .containsExactly(100, 120, 100)
        .inOrder();
    assertThat(seen.equipment.get(ItemKind.Slot.WEAPON).kind.name()).isEqualTo("staff");
    assertThat(seen.playerState.name).isEqualTo("Ann");
    assertThat(ann.hero().gold).isEqualTo(49);
    assertThat(seen.gold).isEqualTo(0);
    assertThat(seen.attributes).isEmpty();
    assertThat(seen.inventory).isEmpty();
    assertThat(seen.questLog).isEmpty();
    assertThat(seen.controller).isNull();
    assertThat(itemsOf(ann)).containsExactly("staff", "staff", "rags");
    assertThat(itemsOf(bob)).containsExactly("staff", "staff");
  }

  @Test
  void equippingShowsOneItemAndHidesTheOther() {
    ann.type("/buy sword");
    ann.type("/equip Sword");
    assertThat(itemsOf(bob)).containsExactly("staff", "sword");
    assertThat(ann.hero().inventory.get(0).kind.name()).isEqualTo("staff");
    ann.type("/unequip sword");
    assertThat(bob.sees(ann).equipment).isEmpty();
    ann.type("/sell sword");
    assertThat(ann.hero().gold).isEqualTo(50 - 40 + 20);
    assertThat(itemsOf(ann)).doesNotContain("sword");
  }

  @Test
  void theShopChecksCostRoomAndOwnership() {
    ann.original().gold = 39;
    assertThat(ann.type("/buy sword")).isEqualTo("That costs 40 gold.");
    for (int i = 0; i < Shop.BAG_SIZE; i++) {
      ann.type("/buy rags");
    }
    assertThat(ann.type("/buy rags")).isEqualTo("Your bag is full.");
    assertThat(ann.hero().gold).isEqualTo(39 - Shop.BAG_SIZE);
    Item annsStaff = bob.sees(ann).equipment.get(ItemKind.Slot.WEAPON);
    PlayerControllerRpc.sell(bob.world(), bob.me(), annsStaff);
    assertThat(bob.answer()).isEqualTo("That is not in your bag.");
    PlayerControllerRpc.unequip(bob.world(), bob.me(), annsStaff);
    assertThat(bob.answer()).isEqualTo("You are not wearing that.");
  }

  @Test
  void looksAreThoseThatTheRaceAllows() {
    ann.type("/looks male 1 2 1");
    assertThat(ann.type("/looks male 1 3 1")).isEqualTo("Your kind cannot look like that.");
    assertThat(bob.sees(ann).looks).isEqualTo(new Looks(Looks.Gender.MALE, 1, 2, 1));
  }

  @Test
  void allOfAPlayersThingsAreOneFamily() {
    game.creature("hare", 22, 20);
    ann.type("/tame");
    ann.type("/buy rags");
    Object hero = ann.original();
    assertThat(game.network.connectionTo(ann.world()).ownedActors()).containsExactly(hero);
    Character mine = ann.hero();
    assertThat(ann.world().children(mine))
        .containsExactly(
            ann.me(),
            mine.playerState,
            mine.equipment.get(ItemKind.Slot.WEAPON),
            mine.inventory.get(0),
            ann.scene().pets().get(0));
  }

  @Test
  void nullArgumentsAreRefusedOneByOne() {
    World world = ann.world();
    PlayerController me = ann.me();
    PlayerControllerRpc.attack(world, me, null);
    PlayerControllerRpc.restyle(world, me, null);
    PlayerControllerRpc.restyle(world, me, new Looks(null, 0, 0, 0));
    PlayerControllerRpc.buy(world, me, null);
    PlayerControllerRpc.equip(world, me, null);
    PlayerControllerRpc.learn(world, me, null);
    PlayerControllerRpc.forget(world, me, null);
    PlayerControllerRpc.cast(world, me, null, null);
    PlayerControllerRpc.acceptQuest(world, me, null);
    PlayerControllerRpc.abandonQuest(world, me, null);
    PlayerControllerRpc.tame(world, me, null);
    PlayerControllerRpc.ride(world, me, null);
    PlayerControllerRpc.invite(world, me, null);
    PlayerControllerRpc.say(world, me, null, null, "hello");
    PlayerControllerRpc.say(world, me, Audience.ZONE, null, null);
    game.settle();
    assertThat(ann.journal()).hasSize(15);
    assertThat(bob.journal()).isEmpty();
  }

  @Test
  void aFloodOfIntentionsIsCutShort() {
    for (int i = 0; i < 80; i++) {
      PlayerControllerRpc.buy(ann.world(), ann.me(), "moon");
    }
    game.settle();
    assertThat(ann.journal()).hasSize(50);
  }

  private static List<String> itemsOf(Seat seat) {
    return seat.world().all(Item.class).stream().map(item -> item.kind.name()).toList();
  }
}
