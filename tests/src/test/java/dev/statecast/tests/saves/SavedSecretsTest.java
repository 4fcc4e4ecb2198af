package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.saveAll;

import dev.statecast.Connection;
import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What was secret when saved stays secret, whatever has become of its class or property. */
class SavedSecretsTest {
  private static final String ITEM =
      """
      @Replicated static class Item {
        @ReplicatedProperty String name = "";
        public String toString() { return name; }
      }
      """;

  /** The file version-1-secrets.save is a save of this. */
  private static final String FIRST =
      ITEM
          + """
          @Replicated(condition = Condition.SERVER_ONLY) static class Trap extends Item {}
          @Replicated(condition = Condition.SERVER_ONLY) static class Vault {}
          @Replicated(condition = Condition.SERVER_ONLY) static class Unseen extends Item {}
          @Replicated static class Snare extends Unseen {}
          @Replicated static class Sign extends Item {}
          @Replicated static class Crate {}
          @Replicated static class Actor {}
          @Replicated static class Hero extends Actor {
            @ReplicatedProperty(component = true, condition = Condition.SERVER_ONLY)
            Item removed, retyped, plain, moved, opened, boxed;
            @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY)
            Item renamed, unsaved;
            @ReplicatedProperty(condition = Condition.SERVER_ONLY) String code = "1234";
            @ReplicatedProperty(component = true, condition = Condition.SERVER_ONLY) Crate crate;
          }
          static <T extends Item> T named(T item, String name) { item.name = name; return item; }
          static void spawnIn(World world, Object parent, String name) {
            Item item = named(new Item(), name);
            world.spawn(item);
            world.setParent(item, parent);
          }
          public static void start(World world) {
            Hero hero = new Hero();
            hero.removed = named(new Item(), "removed");
            hero.retyped = named(new Item(), "retyped");
            hero.plain = named(new Item(), "plain");
            hero.moved = named(new Item(), "moved");
            hero.opened = named(new Item(), "opened");
            hero.renamed = named(new Item(), "renamed");
            hero.unsaved = named(new Item(), "unsaved");
            hero.crate = new Crate();
            Vault vault = new Vault();
            List.of(hero, vault, named(new Trap(), "trap"), named(new Snare(), "snare"),
                named(new Sign(), "sign")).forEach(world::spawn);
            spawnIn(world, vault, "loot");
            spawnIn(world, hero.crate, "cargo");
            spawnIn(world, hero, "hat");
          }
          """;

  private static final String SECOND =
      ITEM
          + """
          @Replicated static class Snare extends Item {}
          @Replicated static class Actor {
            @ReplicatedProperty(component = true) Item moved;
            @ReplicatedProperty String code = "none";
          }
          @Replicated static class Hero extends Actor {
            @ReplicatedProperty(component = true, condition = Condition.SERVER_ONLY)
            List<Item> retyped;
            @ReplicatedProperty(condition = Condition.SERVER_ONLY) Item plain;
            @ReplicatedProperty(component = true) Item opened;
            @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY) Item renamed2;
            @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY, save = false)
            Item unsaved;
            public String toString() { return "code " + code; }
          }
          """;

  /**
   * The file version-1-references.save has such a hero. Her children are "shown", which is worn and
   * her favourite, and "private", which is in her pocket. Her quarry "far" is no child.
   */
  private static final String SHOWN =
      ITEM
          + """
          @Replicated static class Hero extends Item {
            @ReplicatedProperty Item worn;
            @ReplicatedProperty(condition = Condition.SERVER_ONLY) Item favourite, quarry;
            @ReplicatedProperty(condition = Condition.OWNER_ONLY) Item pocket;
          }
          """;

  private static final Path VERSION_1 = Path.of("src/test/resources/saves/version-1-secrets.save");
  private static final List<String> PUBLIC = List.of("code none", "opened", "sign", "hat");
  private static final List<String> HIDDEN =
      List.of(
          "removed", "retyped", "plain", "moved", "renamed", "unsaved", "trap", "snare", "loot",
          "cargo");

  private static byte[] save;
  private static Release second;

  @BeforeAll
  static void compile() throws Exception {
    save = new Release(FIRST, null).save();
    second = new Release(SECOND, null);
  }

  @Test
  void itStaysSecretThroughLaterSavesAndInJson() throws Exception {
    World between = second.newWorld();
    load(between, save);
    byte[] again = saveAll(between);

    for (int way = 0; way < 3; way++) {
      try (TestNetwork network = new TestNetwork(second.schema(), 1)) {
        World server = network.server();
        LoadResult loaded =
            way == 2 ? server.loadJson(print(again)) : load(server, way == 0 ? save : again);

        assertThat(seen(network)).containsExactlyElementsIn(PUBLIC);
        assertThat(names(loaded.hidden())).containsExactlyElementsIn(HIDDEN);
      }
    }
  }

  @Test
  void onlyAnOwnerSeesWhatWasItsOwnAndOnlyRevealShowsMore() throws Exception {
    try (TestNetwork network = new TestNetwork(second.schema(), 2)) {
      World server = network.server();
      LoadResult loaded = server.load(new ByteArrayInputStream(save), server.global());
      Object hero = loaded.roots().get(0);
      network.settle();
      Connection first = network.connectionTo(network.client(0));

      server.setOwner(hero, first);
      assertThat(seen(network))
          .containsExactly("code none", "opened", "sign", "hat", "renamed", "unsaved");

      server.setOwner(hero, network.connectionTo(network.client(1)));
      server.channel("zone").subscribe(first);
      loaded.roots().forEach(root -> server.move(root, server.channel("zone")));
      loaded.hidden().forEach(each -> server.setParent(each, hero));
      assertThat(seen(network)).containsExactlyElementsIn(PUBLIC);

      loaded.hidden().forEach(server::reveal);
      assertThat(seen(network)).containsAtLeastElementsIn(HIDDEN);
      network.assertConverged();
    }
  }

  @Test
  void inVersion1WhateverMayHaveBeenSecretIsHidden() throws Exception {
    String removals =
        SECOND
            .replace("@Replicated static class Snare extends Item {}", "")
            .replace("@ReplicatedProperty(component = true) Item moved;", "")
            .replace("@ReplicatedProperty String code", "String code")
            .replace("@ReplicatedProperty(condition = Condition.SERVER_ONLY) Item plain;", "");
    try (TestNetwork network = new TestNetwork(new Release(removals, null).schema(), 1)) {
      LoadResult loaded = network.server().load(VERSION_1);

      assertThat(seen(network)).containsExactly("code none", "opened", "hat");
      assertThat(names(loaded.hidden())).containsAtLeastElementsIn(HIDDEN);
      assertThat(loaded.actors()).hasSize(HIDDEN.size() + PUBLIC.size());
    }
  }

  @Test
  void inVersion1SoIsWhatALostSuperclassMayHaveHidden() throws Exception {
    String unseen =
        "@Replicated(condition = Condition.SERVER_ONLY) static class Unseen extends Item {}";
    for (String classes : List.of(SECOND, SECOND + unseen)) {
      assertThat(seenOfVersion1(classes)).doesNotContain("snare");
    }
  }

  @Test
  void inVersion1UnchangedClassesHideNothing() throws Exception {
    World world = new Release(FIRST, null).newWorld();

    assertThat(world.load(VERSION_1).hidden()).isEmpty();
  }

  @Test
  void inVersion1APublicChildStaysPublicThoughASecretPropertyRefersToIt() throws Exception {
    try (TestNetwork network = new TestNetwork(new Release(SHOWN, null).schema(), 1)) {
      network.server().load(Path.of("src/test/resources/saves/version-1-references.save"));

      assertThat(seen(network)).containsExactly("hero", "shown", "private", "far");
    }
  }

  private static List<String> seenOfVersion1(String classes) throws Exception {
    try (TestNetwork network = new TestNetwork(new Release(classes, null).schema(), 1)) {
      network.server().load(VERSION_1);
      return seen(network);
    }
  }

  private static List<String> seen(TestNetwork network) {
    network.settle();
    return names(network.client(0).all(Object.class));
  }

  private static List<String> names(List<Object> actors) {
    return actors.stream().map(Object::toString).toList();
  }
}
