package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.LoadResult;
import dev.statecast.SaveException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves and peers, as classes with one simple name come and go. */
class NamesakesTest {
  private static final String BASE = "@Replicated class Base { @ReplicatedProperty int n; }";
  private static final String WAND =
      "class Wand { @Replicated static class Charge extends Base {} }";
  private static final String CLOAK =
      "class Cloak { @Replicated static class Charge extends Base { @ReplicatedProperty int m; } }";
  private static final String UNMARKED = "class Cloak { static class Charge extends Base {} }";

  @TempDir static Path folder;
  private static Version wand;
  private static Version both;
  private static Version unmarked;
  private static Version besideUnmarked;

  /** One actor's save, in both forms. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Saved(byte[] bytes, String json) {
    static Saved of(Version version, String className) throws Exception {
      try (World world = new World(version.schema())) {
        Object actor = version.make(className);
        Version.set(actor, "n", 7);
        world.spawn(actor);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        world.saveAll(out);
        return new Saved(out.toByteArray(), world.toJson(actor));
      }
    }

    void assertLoadsAs(String className, Version version) throws IOException {
      try (World world = new World(version.schema())) {
        for (LoadResult result :
            List.of(world.load(new ByteArrayInputStream(bytes)), world.loadJson(json))) {
          assertThat(result.skipped()).isEmpty();
          assertThat(result.roots().get(0).getClass().getName()).isEqualTo("game." + className);
          assertThat(Version.get(result.roots().get(0), "n")).isEqualTo(7);
        }
      }
    }

    void assertIsUnknownTo(Version version) throws IOException {
      try (World world = new World(version.schema())) {
        world.onWarning(warning -> {});
        LoadResult result = world.load(new ByteArrayInputStream(bytes));
        assertThat(result.skipped().toString()).contains("it is unknown, and loaded as Base");
        assertThrows(SaveException.class, () -> world.loadJson(json));
      }
    }
  }

  private static Version unlocked(String classes) {
    return new Version(Version.sources(BASE + classes).compile(), folder);
  }

  @BeforeAll
  static void compile() {
    wand = unlocked(WAND);
    both = unlocked(WAND + CLOAK);
    unmarked = unlocked(UNMARKED);
    besideUnmarked = unlocked(WAND + UNMARKED);
  }

  @Test
  void aSaveOutlastsTheComingOfANamesake() throws Exception {
    Saved.of(wand, "Wand$Charge").assertLoadsAs("Wand$Charge", both);
    Saved.of(unmarked, "Cloak$Charge").assertLoadsAs("Cloak$Charge", besideUnmarked);
  }

  @Test
  void aSaveOutlastsItsGoing() throws Exception {
    Saved.of(both, "Wand$Charge").assertLoadsAs("Wand$Charge", wand);
    Saved.of(besideUnmarked, "Cloak$Charge").assertLoadsAs("Cloak$Charge", unmarked);
  }

  @Test
  void aClassThatIsGoneIsNotTakenForItsNamesake() throws Exception {
    Saved.of(both, "Cloak$Charge").assertIsUnknownTo(wand);
    Saved.of(besideUnmarked, "Wand$Charge").assertIsUnknownTo(unmarked);
  }

  @Test
  void aRenameTakesOnlyItsOwnActors() throws Exception {
    Version renamed =
        unlocked(WAND + "@Replicated(formerly = \"Charge\") class Stealth extends Base {}");
    Saved.of(both, "Wand$Charge").assertLoadsAs("Wand$Charge", renamed);
    Saved.of(renamed, "Wand$Charge").assertLoadsAs("Wand$Charge", renamed);
    Saved.of(besideUnmarked, "Cloak$Charge").assertLoadsAs("Stealth", renamed);
  }

  @Test
  void jsonThatDoesNotSayWhichIsRefused() throws Exception {
    String json = "{\"actors\": [{\"class\": \"Charge\"}]}";
    try (World tied = new World(both.schema());
        World decided = new World(besideUnmarked.schema())) {
      assertThat(assertThrows(SaveException.class, () -> tied.loadJson(json)))
          .hasMessageThat()
          .contains("game/Cloak/Charge");
      assertThat(decided.loadJson(json).roots().get(0).getClass().getName())
          .isEqualTo("game.Wand$Charge");
    }
  }

  /** Release 0.1.0 wrote it, with a Wand.Charge that extends Buff and has the property n. */
  private static LoadResult loadEarlierRelease(String cloaksProperty) throws IOException {
    String charge =
        "{ @Replicated static class Charge extends Buff { @ReplicatedProperty int %s; } }";
    String classes =
        "@Replicated class Buff { @ReplicatedProperty int turns; }"
            + ("class Wand " + charge.formatted("n"))
            + ("class Cloak " + charge.formatted(cloaksProperty));
    try (World world = new World(unlocked(classes).schema());
        InputStream in =
            NamesakesTest.class.getResourceAsStream("/saves/version-1-namesake.save")) {
      world.onWarning(warning -> {});
      return world.load(in);
    }
  }

  @Test
  void aSaveWithoutJavaClassesIsFollowedByShapeOrRefused() throws IOException {
    assertThat(loadEarlierRelease("m").roots().toString()).contains("game.Wand$Charge@");
    assertThat(assertThrows(SaveException.class, () -> loadEarlierRelease("n")))
        .hasMessageThat()
        .contains("may be game.Cloak$Charge or game.Wand$Charge");
  }

  @Test
  void underALockTheFirstKeepsItsNameForPeersAndSaves() throws Exception {
    Version first = Version.first(BASE + WAND, folder);
    Version second = first.next(BASE + WAND + CLOAK);
    second.compiled().changes().assertCompatible();
    assertThat(Files.readString(second.lock()))
        .contains("class Charge = 2 extends=Base source=game.Wand$Charge");
    try (TestNetwork net = new TestNetwork(second.schema())) {
      World client = net.addClient(first.schema(), WorldOptions.defaults());
      client.onWarning(warning -> assertThat(warning).contains("game/Cloak/Charge"));
      int ofWand = net.server().spawn(second.make("Wand$Charge"));
      int ofCloak = net.server().spawn(second.make("Cloak$Charge"));
      net.settle();
      assertThat(client.find(ofWand, Object.class).getClass().getName()).endsWith("Wand$Charge");
      assertThat(Version.show(client, ofCloak)).isEqualTo("Base");
    }
    Version third = second.next(BASE + CLOAK);
    Saved.of(second, "Cloak$Charge").assertLoadsAs("Cloak$Charge", third);
    Saved.of(first, "Wand$Charge").assertIsUnknownTo(third);
  }
}
