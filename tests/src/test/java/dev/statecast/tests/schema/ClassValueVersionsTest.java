package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.RoundTrip;
import dev.statecast.testkit.SchemaSources;
import dev.statecast.testkit.TestNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values of type {@code Class}, between builds whose classes differ. */
class ClassValueVersionsTest {
  private static final String BASE =
      """
      @Replicated class Buff {}
      interface Fiery {}
      class Fire extends Buff implements Fiery {}
      @Replicated class Mob {
        @ReplicatedProperty Set<Class<? extends Buff>> immune = new LinkedHashSet<>();
        @ReplicatedProperty Class<? extends Fiery> fears;
      }
      class Wand { static class Charge extends Buff {} }
      """;
  private static final String OLD =
      BASE + "class Poison extends Buff {} class Slow extends Buff {}";
  private static final String NEW =
      BASE
          + """
          @Formerly("Poison") class Venom extends Buff {}
          class Acid extends Buff {}
          class Cloak { @Replicated static class Charge extends Buff {} }
          """;

  @TempDir Path folder;

  private static Object mob(Version version, String... immune) throws Exception {
    Object mob = version.make("Mob");
    List<Class<?>> classes = new ArrayList<>();
    for (String name : immune) {
      classes.add(version.make(name).getClass());
    }
    Version.set(mob, "immune", new LinkedHashSet<>(classes));
    return mob;
  }

  private static String immunities(Object mob) {
    return Version.get(mob, "immune").toString().replace("class game.", "");
  }

  @Test
  void aSaveFollowsRenumberingRenamesAndNamesakesWithoutALock() throws Exception {
    Version old = new Version(Version.sources(OLD).compile(), folder);
    Version next = new Version(Version.sources(NEW).compile(), folder);
    try (World before = new World(old.schema());
        World after = new World(next.schema())) {
      after.onWarning(warning -> {});
      Object kept = mob(old, "Poison", "Wand$Charge", "Fire");
      before.spawn(kept);
      before.spawn(mob(old, "Slow", "Fire"));
      ByteArrayOutputStream save = new ByteArrayOutputStream();
      before.saveAll(save);
      LoadResult loaded = after.load(new ByteArrayInputStream(save.toByteArray()));
      assertThat(loaded.roots().stream().map(ClassValueVersionsTest::immunities).toList())
          .containsExactly("[Venom, Wand$Charge, Fire]", "[Fire]");
      assertThat(loaded.skipped().toString()).contains("Slow");
      assertThat(immunities(after.loadJson(before.toJson(kept)).roots().get(0)))
          .isEqualTo("[Venom, Wand$Charge, Fire]");
    }
    new RoundTrip(next.schema()).check(1);
  }

  /** The namesake's name sorts first, and an actor's class has that name too. */
  @Test
  void aSaveKeepsAStructsClassThatGainsANamesakeWithoutALock() throws Exception {
    String classes =
        """
        @Replicated class Mob {
          @ReplicatedProperty Set<Class<? extends kinds.Item>> immune = new LinkedHashSet<>(List.of(kinds.Bolt.class));
          @ReplicatedProperty Class<? extends Mob> fears = Bolt.class;
        }
        class Bolt extends Mob {}
        """;
    SchemaSources sources =
        Version.sources(classes)
            .with(
                "kinds.Item",
                "package kinds; @dev.statecast.annotations.ReplicatedStruct public class Item {}")
            .with("kinds.Bolt", "package kinds; public class Bolt extends Item {}");
    Version old = new Version(sources.compile(), folder);
    Version next =
        new Version(
            sources
                .with("arms.Bolt", "package arms; public class Bolt extends kinds.Item {}")
                .compile(),
            folder);
    try (World before = new World(old.schema());
        World after = new World(next.schema())) {
      Object mob = old.make("Mob");
      before.spawn(mob);
      ByteArrayOutputStream save = new ByteArrayOutputStream();
      before.saveAll(save);

      for (LoadResult loaded :
          List.of(
              after.load(new ByteArrayInputStream(save.toByteArray())),
              after.loadJson(before.toJson(mob)))) {
        Object copy = loaded.roots().get(0);
        assertThat(immunities(copy)).isEqualTo("[class kinds.Bolt]");
        assertThat(Version.get(copy, "fears").toString()).isEqualTo("class game.Bolt");
        assertThat(immunities(before.loadJson(after.toJson(copy)).roots().get(0)))
            .isEqualTo("[class kinds.Bolt]");
      }
    }
  }

  @Test
  void aStructsNestedClassMayBeRenamedAndMoved() throws Exception {
    String base =
        """
        @ReplicatedStruct class Item {}
        @Replicated class Mob { @ReplicatedProperty Set<Class<? extends Item>> immune; }
        """;
    Version old =
        Version.first(
            base
                + "class Arms { static class Sword extends Item {} static class Bow extends Item {} }",
            folder);
    Version next =
        old.next(
            base
                + "class Arms { @Formerly(\"Sword\") static class Blade extends Item {} }"
                + "class Ranged { static class Bow extends Item {} }");
    try (World before = new World(old.schema());
        World after = new World(next.schema())) {
      Object mob = mob(old, "Arms$Sword", "Arms$Bow");
      before.spawn(mob);
      ByteArrayOutputStream save = new ByteArrayOutputStream();
      before.saveAll(save);

      for (LoadResult loaded :
          List.of(
              after.load(new ByteArrayInputStream(save.toByteArray())),
              after.loadJson(before.toJson(mob)))) {
        assertThat(immunities(loaded.roots().get(0))).isEqualTo("[Arms$Blade, Ranged$Bow]");
      }
    }
  }

  @Test
  void jsonOutlastsAMarkOnAStructsSubclass() throws Exception {
    String classes =
        """
        @ReplicatedStruct class Item { int count; }
        class Weapon extends Item { int damage; }
        class Sword extends Weapon {}
        class Rapier extends Sword {
          int reach;
          public String toString() { return "Rapier " + count + damage + reach; }
        }
        @Replicated class Mob { @ReplicatedProperty Sword sword; }
        """;
    Version old = new Version(Version.sources(classes).compile(), folder);
    Version next =
        new Version(
            Version.sources(classes.replace("class Sword", "@ReplicatedStruct class Sword"))
                .compile(),
            folder);
    try (World before = new World(old.schema());
        World after = new World(next.schema())) {
      Object rapier = old.make("Rapier");
      Version.set(rapier, "count", 1);
      Version.set(rapier, "damage", 2);
      Version.set(rapier, "reach", 3);
      Object mob = old.make("Mob");
      Version.set(mob, "sword", rapier);
      before.spawn(mob);

      Object copy = after.loadJson(before.toJson(mob)).roots().get(0);

      assertThat(Version.get(copy, "sword").toString()).isEqualTo("Rapier 123");
    }
  }

  @Test
  void aPeerKnowsARenamedOneAndSkipsAnUnknownOne() throws Exception {
    Version old = Version.first(OLD, folder);
    Version next = old.next(NEW);
    next.compiled().changes().assertCompatible();
    try (TestNetwork net = new TestNetwork(next.schema())) {
      World client = net.addClient(old.schema(), WorldOptions.defaults());
      List<String> warnings = new ArrayList<>();
      client.onWarning(warnings::add);
      int netId = net.server().spawn(mob(next, "Venom", "Acid", "Wand$Charge"));
      net.settle();
      assertThat(immunities(client.find(netId, Object.class))).isEqualTo("[Poison, Wand$Charge]");
      assertThat(warnings.toString()).contains("the class Acid in Mob.immune");
    }
  }

  @Test
  void aPeerWhoseClassIsOutsideTheBoundSkipsIt() throws Exception {
    Version old = Version.first(OLD, folder);
    Version next = old.next(OLD.replace("Slow extends Buff", "Slow extends Buff implements Fiery"));
    try (TestNetwork net = new TestNetwork(next.schema())) {
      World client = net.addClient(old.schema(), WorldOptions.defaults());
      client.onWarning(warning -> assertThat(warning).contains("the class Slow"));
      Object mob = mob(next, "Slow");
      Version.set(mob, "fears", next.make("Slow").getClass());
      int netId = net.server().spawn(mob);
      net.settle();
      assertThat(Version.show(client, netId, "fears", "immune"))
          .isEqualTo("Mob fears=null immune=[class game.Slow]");
    }
  }
}
