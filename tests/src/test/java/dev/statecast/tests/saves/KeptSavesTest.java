package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.assertFamily;
import static dev.statecast.tests.saves.Saves.filesIn;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.saveAll;
import static dev.statecast.tests.saves.Saves.spawn;
import static dev.statecast.tests.saves.Saves.spawnFamily;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A save never replaces the only copy of anything. */
class KeptSavesTest {
  private static final String OLDER =
      "@Replicated static class Hero { @ReplicatedProperty int gold; @ReplicatedProperty byte xp; }";
  private static final String NEWER =
      """
      @Replicated static class Hero { @ReplicatedProperty int gold; %s }
      public static void start(World world) { world.spawn(new Hero()); }
      """;

  private static final String TOO_LONG = "x".repeat(Limits.defaults().maxStringBytes() + 1);

  private final World world = newWorld();
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("world");
  }

  @Test
  void eachRollbackKeepsTheNewerFileOnceWhoeverHasLoadedIt() throws Exception {
    Release older = new Release(OLDER, null);
    List<byte[]> newer = new ArrayList<>();
    for (String more : List.of("int gems = 900;", "int xp = 5000;", "int xp = 5;")) {
      newer.add(new Release(NEWER.formatted("@ReplicatedProperty " + more), null).save());
    }

    for (byte[] save : newer) {
      Files.write(file, save);
      World rolledBack = older.newWorld();
      load(rolledBack, save);
      older.newWorld().saveAll(file);
      rolledBack.saveAll(file);
      rolledBack.saveAll(file);
    }

    assertThat(filesIn(folder)).containsExactly(file, kept(1), kept(2));
    assertThat(Files.readAllBytes(kept(1))).isEqualTo(newer.get(0));
    assertThat(Files.readAllBytes(kept(2))).isEqualTo(newer.get(1));
  }

  @Test
  void aSaveThatCannotBeReadIsKeptAndNamed() throws IOException {
    spawnFamily(world);
    byte[] good = saveAll(world);
    byte[] future = good.clone();
    future[8] = 3;
    byte[] flipped = good.clone();
    flipped[good.length - 20] ^= 1;
    List<String> warnings = new ArrayList<>();
    world.onWarning(warnings::add);

    int count = 0;
    for (byte[] bad : List.of(future, flipped, Arrays.copyOf(good, 100))) {
      Files.write(file, bad);
      world.saveAll(file);
      Files.write(file, bad);
      world.saveAll(file);
      assertThat(Files.readAllBytes(kept(++count))).isEqualTo(bad);
    }
    newWorld(Limits.defaults().withMaxStringBytes(5)).saveAll(file);

    assertThat(Files.readAllBytes(kept(4))).isEqualTo(good);
    world.tick();
    assertThat(warnings.get(0)).contains(kept(1) + ": the save has format version 3");
  }

  @Test
  void aSaveWhoseActorsCouldNotBeMadeIsKept() throws IOException {
    World source = newWorld();
    source.save(spawnFamily(source), file);
    world.factory(SavedValues.class, () -> null);
    assertThrows(SaveException.class, () -> world.load(file));

    world.saveAll(file);

    assertFamily(source, source.load(kept(1)));
  }

  @Test
  void ordinarySavesAndUpgradesKeepNothing() throws IOException {
    Files.copy(Path.of("src/test/resources/saves/version-1.save"), file);
    SavedHero hero = world.load(file).root(SavedHero.class);

    for (int i = 0; i < 3; i++) {
      hero.health++;
      world.saveAll(file);
      hero.health++;
      world.save(hero, folder.resolve("hero"));
    }

    assertThat(filesIn(folder)).containsExactly(file, folder.resolve("hero"));
  }

  @Test
  void theLastGoodValueOfAPropertyThatCannotBeSavedIsKeptOnce() throws IOException {
    world.onError((client, error) -> {});
    SavedHero ada = spawn(world, SavedHero.named("Ada"));
    SavedHero bo = spawn(world, SavedHero.named("Bo"));
    world.saveAll(file);

    ada.name = TOO_LONG;
    for (int i = 0; i < 3; i++) {
      ada.health++;
      world.saveAll(file);
    }
    bo.name = ada.name;
    ada.name = "Ada again";
    world.saveAll(file);

    assertThat(filesIn(folder)).containsExactly(file, kept(1), kept(2));
    assertThat(names(kept(1))).containsExactly("Ada", "Bo");
    assertThat(names(kept(2))).containsExactly("", "Bo");
    assertThat(names(file)).containsExactly("Ada again", "");
  }

  @Test
  void anActorThatTheOldFileNeverHadIsNoReasonToKeepIt() throws IOException {
    world.onError((client, error) -> {});
    Path other = folder.resolve("other");
    for (int i = 0; i < 4; i++) {
      SavedHero note = spawn(world, SavedHero.named(TOO_LONG));
      world.saveAll(file);
      world.saveAll(other);
      world.despawn(note);
    }

    assertThat(filesIn(folder)).containsExactly(file, other);
  }

  @Test
  void theLastGoodValueOfALoadedActorIsKept() throws IOException {
    world.onError((client, error) -> {});
    world.save(spawn(world, SavedHero.named("Ada")), file);
    SavedHero loaded = world.load(file).root(SavedHero.class);

    loaded.name = TOO_LONG;
    world.save(loaded, file);

    assertThat(names(kept(1))).containsExactly("Ada");
  }

  private static List<String> names(Path save) throws IOException {
    return newWorld().load(save).actors().stream().map(hero -> ((SavedHero) hero).name).toList();
  }

  private Path kept(int number) {
    return folder.resolve("world.kept-" + number);
  }
}
