package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.assertFamily;
import static dev.statecast.tests.saves.Saves.filesIn;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.spawnFamily;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statecast.LoadResult;
import dev.statecast.World;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saving to a path works wherever {@link Files#write} does. */
class SavePathsTest {
  private final World world = newWorld();
  private final SavedHero hero = spawnFamily(world);
  @TempDir Path folder;

  @Test
  void onAnInterruptedThreadWhichStaysSo() throws IOException {
    Path file = folder.resolve("ada");
    Thread.currentThread().interrupt();
    try {
      assertSaves(file);
      assertSaves(file);
      Files.createFile(folder.resolve(".ada.saving"));
      assertSaves(file);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void underTheLongestName() throws IOException {
    Path file = folder.resolve("x".repeat(255));
    Files.write(file, Arrays.copyOf(save(world, hero), 50));

    assertSaves(file);

    assertThat(filesIn(folder)).hasSize(2);
  }

  @Test
  void inAZipFile() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("all.zip"), Map.of("create", "true"))) {
      Path file = zip.getPath("ada");
      Files.write(file, Arrays.copyOf(save(world, hero), 50));

      assertSaves(file);
      assertSaves(file);

      assertThat(filesIn(zip.getPath("/"))).hasSize(2);
    }
  }

  @Test
  void throughLinksToAFileThatIsNotThereYet() throws IOException {
    assumePosix();
    Path inner = Files.createSymbolicLink(folder.resolve("inner"), Path.of("real"));
    Path outer = Files.createSymbolicLink(folder.resolve("outer"), inner);

    assertSaves(outer);

    assertThat(Files.isSymbolicLink(outer) && Files.isSymbolicLink(inner)).isTrue();
    assertFamily(world, world.load(folder.resolve("real")));
  }

  @Test
  void throughAHardLink() throws IOException {
    assumePosix();
    Path file = Files.writeString(folder.resolve("ada"), "old ".repeat(10_000));
    Path link = Files.createLink(folder.resolve("link"), file);

    world.save(hero, link);

    assertFamily(world, world.load(file));
    assertThat(filesIn(folder)).containsExactly(file, link);
  }

  @Test
  void aFileThatACrashLeftHalfOverwrittenLoadsFromItsJournal() throws IOException {
    Path file = Files.write(folder.resolve("ada"), Arrays.copyOf(save(world, hero), 50));
    Path workspace = Files.createDirectory(folder.resolve(".ada.saving"));
    Files.write(workspace.resolve("journal"), save(world, hero));

    assertFamily(world, world.load(file));

    assertSaves(file);
    assertThat(filesIn(folder)).containsExactly(file);
  }

  @Test
  void whereNothingCanBeMadeBesideTheFile() throws IOException {
    Files.createFile(folder.resolve(".ada.saving"));

    assertSaves(folder.resolve("ada"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"r-x------", "-wx------"})
  void inAFolderThatCannotBeWrittenOrCannotBeSynced(String permissions) throws IOException {
    assumePosix();
    Path file = Files.createFile(folder.resolve("ada"));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(permissions));
    try {
      assertSaves(file);
    } finally {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
  }

  @Test
  @Timeout(60)
  void intoAPipe() throws Exception {
    assumePosix();
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isEqualTo(0);
    World reader = newWorld();
    FutureTask<LoadResult> loaded = new FutureTask<>(() -> reader.load(pipe));
    Thread thread = new Thread(loaded);
    thread.setDaemon(true);
    thread.start();

    world.save(hero, pipe);

    assertThat(Files.isRegularFile(pipe)).isFalse();
    assertFamily(reader, loaded.get());
  }

  @Test
  void fromTwoThreadsAtOnce() throws Exception {
    Path file = folder.resolve("ada");
    World other = newWorld();
    spawnFamily(other);
    FutureTask<Path> rival = new FutureTask<>(() -> saveOften(other, file));
    new Thread(rival).start();

    saveOften(world, file);

    assertFamily(world, world.load(rival.get()));
    assertThat(filesIn(folder).toString()).doesNotContain("kept");
  }

  @Test
  void fromTwoThreadsAtOnceThroughHardLinks() throws Exception {
    assumePosix();
    Path file = Files.createFile(folder.resolve("ada"));
    Path link = Files.createLink(folder.resolve("link"), file);
    World other = newWorld();
    for (int i = 0; i < 1_000; i++) {
      world.spawn(SavedHero.named("a".repeat(500)));
      other.spawn(SavedHero.named("b".repeat(600)));
    }

    for (int round = 0; round < 20; round++) {
      FutureTask<Path> rival = new FutureTask<>(() -> saveAndCheck(other, link));
      new Thread(rival).start();
      saveAndCheck(world, file);
      rival.get();
    }

    assertThat(filesIn(folder)).containsExactly(file, link);
  }

  @Test
  @Timeout(120)
  void fromTwoProcessesAtOnceThroughHardLinks() throws Exception {
    assumePosix();
    Path file = Files.createFile(folder.resolve("ada"));
    Path link = Files.createLink(folder.resolve("link"), file);
    Process rival = SaveForever.start(link);
    try (BufferedReader rounds = rival.inputReader()) {
      for (int finished = 0; finished < 30; ) {
        saveAndCheck(world, file);
        assertThat(rival.isAlive()).isTrue();
        while (rounds.ready()) {
          finished = Integer.parseInt(rounds.readLine());
        }
      }
    } finally {
      rival.destroyForcibly().waitFor();
    }

    assertThat(filesIn(folder).toString()).doesNotContain("kept");
  }

  @Test
  void underANameThatTheLocaleCannotSpell() throws IOException {
    assumeTrue(OS.LINUX.isCurrentOs());
    Path file = Path.of(URI.create(folder.toUri() + "Zo%EB"));
    Files.write(file, Arrays.copyOf(save(world, hero), 50));

    assertSaves(file);

    assertThat(filesIn(folder))
        .containsExactly(file, Path.of(URI.create(folder.toUri() + "Zo%EB.kept-1")));
  }

  private static Path saveAndCheck(World saver, Path file) throws IOException {
    saver.saveAll(file);
    assertThat(newWorld().load(file).actors()).isNotEmpty();
    return file;
  }

  private static Path saveOften(World saver, Path file) throws IOException {
    for (int i = 0; i < 40; i++) {
      saver.saveAll(file);
    }
    return file;
  }

  private void assertSaves(Path file) throws IOException {
    world.save(hero, file);
    assertFamily(world, world.load(file));
  }

  private void assumePosix() {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
  }
}
