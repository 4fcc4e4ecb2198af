package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Spot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginsTest {
  @TempDir Path saves;

  @Test
  void aSaveThatHoldsCopiesOfItsTemplatesOpensWhole() throws IOException {
    Files.copy(
        Path.of("src/test/resources/hero-with-copied-templates.save"),
        saves.resolve("hero-ann.save"));
    try (Game game = new Game(saves)) {
      Seat ann = game.join("Ann");
      ItemKind staff = ann.scene().state().wares.get("staff");

      assertThat(ann.hero().gold).isEqualTo(77);
      assertThat(ann.hero().inventory.get(0).kind).isSameInstanceAs(staff);
      assertThat(ann.hero().equipment.get(ItemKind.Slot.WEAPON).kind).isSameInstanceAs(staff);
      assertThat(ann.hero().questLog.get("stew").quest().prey()).isEqualTo("hare");
      ann.logOut();
    }
    assertThat(saves.toFile().list()).asList().containsExactly("hero-ann.save");
  }

  @Test
  void aHeroComesBackWithItsPetsAndItems() throws IOException {
    try (Game game = new Game(saves)) {
      Seat ann = game.join("Ann", 100, 100);
      Seat bob = game.join("Bob", 100, 105);
      Character horse = game.creature("horse", 101, 100);
      game.server.setParent(game.creature("hare", 102, 100), horse);
      List.of("/tame", "/ride", "/buy sword", "/quest stew", "/guild 3").forEach(ann::type);
      ann.cast("haste", ann.original());
      ann.logOut();
      assertThat(bob.world().all(Character.class)).containsExactly(bob.hero());

      Seat back = game.join("ANN:human:warrior");
      Character hero = back.hero();
      assertThat(List.of(hero.name, hero.profession, hero.gold, hero.team, hero.spot()))
          .containsExactly("Ann", "mage", 10, 3, new Spot(100, 100));
      assertThat(back.scene().kin().familyOf(hero).stream().map(member -> member.race))
          .containsExactly("human", "horse", "hare")
          .inOrder();
      assertThat(hero.mount.race).isEqualTo("horse");
      assertThat(hero.inventory.get(0).kind.name()).isEqualTo("sword");
      assertThat(hero.questLog).containsKey("stew");
      assertThat(bob.world().all(Item.class).stream().map(item -> item.kind.name()))
          .containsExactly("staff", "staff");
      assertThat(back.world().all(PlayerController.class)).hasSize(1);
      assertThat(hero.speed.value).isEqualTo(130);
      game.playUntil(() -> hero.speed.value == 100);
    }
  }

  @Test
  void aServerThatNeverShutDownLeavesItsLastSave() throws IOException {
    try (Game first = new Game(saves);
        Game second = new Game(saves)) {
      Seat ann = first.join("Ann");
      ann.type("/buy rags");
      first.play(Logins.FRAMES_BETWEEN_SAVES);
      ann.type("/buy rags");
      assertThat(second.join("Ann").hero().inventory).hasSize(1);
    }
  }

  @Test
  void aDamagedSaveIsKeptAndItsPlayerTold() throws IOException {
    Path file = Files.writeString(saves.resolve("hero-ann.save"), "damaged");
    try (Game game = new Game(saves)) {
      assertThat(refusal(game, "Ann")).contains("the save of Ann cannot be read");
    }
    assertThat(Files.readString(file)).isEqualTo("damaged");
  }

  @Test
  void aHeroFromAnOlderWorldStartsAtTheFirstShrineAndMeetsTheNewFactions() throws IOException {
    try (Game small = new Game(saves)) {
      small.join("Ann").logOut();
    }
    try (Game other = new Game(DataFile.builtIn(), Saves.in(saves))) {
      Scene scene = other.join("Ann").scene();
      assertThat(scene.zone().name).isEqualTo("green meadow");
      assertThat(scene.isEnemy(scene.nearest(it -> it.name.equals("Guard")).orElseThrow()))
          .isFalse();
    }
  }

  @Test
  void aLoginNeedsAFreeNameAndAPlayableTemplate() throws IOException {
    try (Game game = new Game(saves)) {
      Seat ann = game.join("Ann");
      assertThat(refusal(game, "aNN")).contains("is online already");
      assertThat(refusal(game, "../Bob")).contains("a name has 2 to 16 letters");
      assertThat(refusal(game, "Bob:goblin:")).contains("the race must be one of [human]");
      assertThat(refusal(game, "Bob::beast")).contains("the class must be one of [mage, warrior]");
      assertThat(ann.type("/who")).isEqualTo("1 online: [Ann]");
    }
  }

  @Test
  void aClientThatWasAwayTooLongJoinsAgainByItself() throws IOException {
    try (Game game = new Game(saves)) {
      Seat ann = game.join("Ann");
      ann.type("/buy rags");
      Connection first = ann.client().connection();

      game.network.failDialling(ann.world(), Host.RESUME_GRACE.plusSeconds(2));
      game.network.cut(ann.world());
      game.settle();
      game.playUntil(() -> ann.client().scene().isPresent());

      assertThat(first.closeReason()).isNotNull();
      assertThat(ann.client().connection().state()).isEqualTo(Connection.State.OPEN);
      assertThat(ann.answer()).startsWith("Joining again");
      assertThat(ann.hero().inventory).hasSize(1);
      assertThat(ann.type("/who")).isEqualTo("1 online: [Ann]");
    }
  }

  @Test
  void aPlayerWhoseClientCrashedNeedNotWaitForIt() throws IOException {
    try (Game game = new Game(saves)) {
      Seat crashed = game.join("Ann");
      crashed.type("/buy rags");
      game.network.stall(crashed.world());
      game.network.cut(crashed.world());

      Seat back = new Seat(game, game.dial("ann"));
      for (int frame = 0; frame < 10; frame++) {
        game.realm.step();
        game.network.advance(GameState.FRAME_TIME);
        game.network.tick();
      }

      assertThat(back.client().connection().closeReason()).isNull();
      assertThat(back.hero().inventory).hasSize(1);
      game.network.resume(crashed.world());
      assertThat(back.type("/who")).isEqualTo("1 online: [Ann]");
      assertThat(crashed.client().connection().closeReason()).contains("logged in again");
    }
  }

  private static String refusal(Game game, String token) {
    GameClient client = game.dial(token);
    game.settle();
    return client.connection().closeReason();
  }
}
