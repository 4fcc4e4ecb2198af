package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.tests.node.NodeClient;
import dev.statecast.tests.node.NodeGame;
import dev.statecast.tests.node.NodePackage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Node client on a newer and on an older server. {@link ChangeTableTest} has each change. */
class NodeVersionsTest {
  @TempDir Path folder;

  @BeforeAll
  static void requireNode() {
    NodePackage.require();
  }

  @Test
  void itSkipsAndKeepsWhatAJavaClientDoes() throws IOException {
    Version old = Version.first(SideBySideTest.OLD, folder);
    Version next = old.next(SideBySideTest.NEW);
    Version branch = old.next(SideBySideTest.OLD.replace("int gold", "int age, gold"));

    assertThat(old.playTwinsOn(next, 400)).isNull();
    assertThat(next.playTwinsOn(old, 400)).isNull();
    assertThat(branch.playTwinsOn(next, 0)).contains("Hero.age has the number 10");
  }

  @Test
  void itsCallsMeetTheirOtherVersions() throws Exception {
    Version old = Version.first(CallVersionsTest.OLD, folder);
    Version next = old.next(CallVersionsTest.NEW);
    try (NodeGame game = new NodeGame(next.schema())) {
      List<String> heard = new ArrayList<>();
      game.server().onWarning(skipped -> {});
      game.server().on(next.make("Say").getClass(), (from, say) -> heard.add(say.toString()));
      game.server().spawn(next.make("Knight"));
      NodeClient client = game.join(old.typeScript());
      game.server().sendToAll(next.make("Alarm"));
      game.server().sendToAll(next.make("Say"));
      String script =
          """
          world.on(Chat, (from, chat) => note(chat));
          world.sendToServer(new Chat({ text: "hi", volume: 2 }));
          outcome(HeroRpc.buy(world, world.all(Hero)[0], 5));
          outcome(HeroRpc.beg(world, world.all(Hero)[0]));
          """;

      assertThat(game.play(client, script))
          .containsExactly(
              "Chat { text: 'new', volume: 0 }",
              "new 5 null",
              "ReplicationError: Hero.beg failed: the peer's schema lacks it");
      assertThat(heard).containsExactly("Say[line=hi, bold=false]");
    }
    try (NodeGame game = new NodeGame(old.schema())) {
      game.server().onWarning(skipped -> {});
      game.server().spawn(old.make("Hero"));
      String script = "outcome(KnightRpc.acquire(world, world.all(Knight)[0], 5n, 'free'))";
      assertThat(game.play(game.join(next.typeScript()), script)).containsExactly("old 5");
    }
  }

  @Test
  void aStructsNewSubclassArrivesAsItsParentOrAsNull() throws Exception {
    String classes =
        """
        @ReplicatedStruct abstract class Item { int count = 1; }
        class Sword extends Item { int damage = 2; }
        @Replicated class Hero {
          @ReplicatedProperty Item left = new Sword(), right = new Sword();
          @ReplicatedProperty Set<Class<? extends Hero>> rivals = Set.of();
        }
        """;
    Version old = Version.first(classes, folder);
    Version next =
        old.next(
            classes
                + "class Sabre extends Sword { int curve = 3; } class Bow extends Item {}"
                + " class Mage extends Hero {}");
    try (NodeGame game = new NodeGame(next.schema())) {
      Object hero = next.make("Hero");
      game.server().spawn(hero);
      NodeClient client = game.join(old.typeScript());
      Version.set(hero, "left", next.make("Sabre"));
      Version.set(hero, "right", next.make("Bow"));
      Version.set(hero, "rivals", Set.of(hero.getClass(), next.make("Mage").getClass()));
      game.settle();

      assertThat(client.eval("world.all(Hero)[0]"))
          .isEqualTo(
              "Hero { left: Sword { count: 1, damage: 2 }, right: null, rivals: Set(1) { [class Hero] } }");
    }
  }
}
