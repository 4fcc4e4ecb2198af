package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.assertFamily;
import static dev.statecast.tests.saves.Saves.filesIn;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.spawnFamily;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.World;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SaveFilesTest {
  private final World world = newWorld();
  @TempDir Path folder;

  @Test
  void aSaveReplacesTheFileAndLeavesNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("ada.save"), "old ".repeat(10_000));

    world.save(spawnFamily(world), file);

    assertFamily(world, world.load(file));
    assertThat(filesIn(folder)).containsExactly(file);
  }

  @Test
  void aSaveThatFailsHalfWayKeepsTheOldFile() throws IOException {
    Path file = folder.resolve("ada.save");
    World small = newWorld(Limits.defaults().withMaxSaveBytes(100_000));
    SavedHero hero = spawnFamily(small);
    small.save(hero, file);
    hero.bag.get(1).name = "x".repeat(100_000);

    assertThrows(SaveException.class, () -> small.save(hero, file));

    assertFamily(world, world.load(file));
    assertThat(filesIn(folder)).containsExactly(file);
  }

  @Test
  @Timeout(120)
  void aKilledProcessLeavesAWholeFile() throws Exception {
    Path file = folder.resolve("world.save");
    boolean killedWhileWriting = false;
    for (int kills = 0; kills < 3 || !killedWhileWriting; kills++) {
      int finished = killWhileSaving(file, kills % 3 * 150_000);
      killedWhileWriting |= bytesBeside(file) >= 0;

      List<Integer> rounds =
          newWorld().load(file).actors().stream().map(hero -> ((SavedHero) hero).health).toList();
      assertThat(rounds).hasSize(SaveForever.HEROES);
      assertThat(Set.copyOf(rounds)).hasSize(1);
      assertThat(rounds.get(0)).isAtLeast(finished);
    }
    world.saveAll(file);
    assertThat(filesIn(folder)).containsExactly(file);
  }

  @Test
  void aLinkAndItsFilesPermissionsStay() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rw-------");
    Path file = Files.setPosixFilePermissions(Files.createFile(folder.resolve("real")), ownerOnly);
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);

    world.save(spawnFamily(world), link);

    assertThat(Files.isSymbolicLink(link)).isTrue();
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(ownerOnly);
    assertFamily(world, world.load(file));
  }

  @Test
  void errorsNameTheFile() throws IOException {
    Path file = folder.resolve("long.save");
    world.saveAll(file);
    Files.write(file, new byte[1], StandardOpenOption.APPEND);

    assertThat(assertThrows(SaveException.class, () -> world.load(file)))
        .hasMessageThat()
        .isEqualTo(file + ": the save is corrupt: more bytes follow its end");
    assertThat(assertThrows(IOException.class, () -> world.saveAll(folder)))
        .hasMessageThat()
        .contains("is a directory");
    assertThat(assertThrows(IOException.class, () -> world.load(folder)))
        .hasMessageThat()
        .contains(folder + ": it is a directory");
    assertThrows(NoSuchFileException.class, () -> world.saveAll(folder.resolve("no/such.save")));
    assertThrows(NoSuchFileException.class, () -> world.load(folder.resolve("none.save")));
  }

  /** Kills a saver once its next file has so many bytes, and returns a round that it finished. */
  private int killWhileSaving(Path file, int bytes) throws IOException, InterruptedException {
    Process saver = SaveForever.start(file);
    try {
      int finished = Integer.parseInt(saver.inputReader().readLine());
      while (bytesBeside(file) < bytes) {
        assertThat(saver.isAlive() && !Thread.interrupted()).isTrue();
      }
      return finished;
    } finally {
      saver.destroyForcibly().waitFor();
    }
  }

  /** The size of the unfinished save, or -1 if there is none. */
  private long bytesBeside(Path file) {
    File[] unfinished = folder.resolve("." + file.getFileName() + ".saving").toFile().listFiles();
    return unfinished == null || unfinished.length == 0 ? -1 : unfinished[0].length();
  }
}
