package dev.statecast.internal.save.file;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Another process holds the lock on a file that can only be written in place. */
class FileLocksTest {
  private static final List<byte[]> NEW = List.of("new".getBytes(UTF_8));

  @TempDir Path folder;
  private Path path;
  private Process holder;

  /** Locks a file, says so, and lets go when its input ends. */
  static final class Holder {
    private Holder() {}

    public static void main(String[] args) throws IOException {
      try (FileChannel channel = FileChannel.open(Path.of(args[0]), StandardOpenOption.WRITE)) {
        channel.lock(Long.MAX_VALUE - 1, 1, /* shared= */ false);
        System.out.println("locked");
        System.in.readAllBytes();
      }
    }
  }

  @BeforeEach
  void lockElsewhere() throws Exception {
    path = Files.writeString(folder.resolve("ada"), "old");
    Files.createFile(folder.resolve(".ada.saving"));
    URI classes = Holder.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = Path.of(classes).toString();
    holder =
        new ProcessBuilder(java, "-cp", classPath, Holder.class.getName(), path.toString()).start();
    assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("locked");
  }

  @AfterEach
  void letGo() throws Exception {
    holder.getOutputStream().close();
    holder.waitFor();
  }

  @Test
  void aWriteFailsAndLeavesTheFileUntilTheLockIsFree() throws Exception {
    AtomicFile file = new AtomicFile(path, Duration.ZERO);

    var failure = assertThrows(FileSystemException.class, () -> file.write(NEW));

    assertThat(failure).hasMessageThat().contains(path + ": another process has held its lock");
    assertThat(Files.readString(path)).isEqualTo("old");
    letGo();
    file.write(NEW);
    assertThat(Files.readString(path)).isEqualTo("new");
  }

  @Test
  void noCopyIsKeptOfWhatMayBeHalfWritten() throws IOException {
    AtomicFile file = new AtomicFile(path, Duration.ZERO);

    assertThrows(FileSystemException.class, () -> file.keep(path));

    assertThat(Files.exists(folder.resolve("ada.kept-1"))).isFalse();
  }
}
