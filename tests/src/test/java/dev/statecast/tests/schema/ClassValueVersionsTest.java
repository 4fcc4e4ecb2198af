package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.RoundTrip;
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
