package dev.statecast.internal.save.file;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlocksTest {
  private static final Limits LIMITS = Limits.defaults();

  @TempDir Path folder;

  @Test
  void blocksComeBackWithTheWritersFingerprint() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BlockWriter writer = new BlockWriter(out, LIMITS);
    writer.out.varint(1);
    writer.endBlock();
    writer.out.string("ab");
    long fingerprint = writer.finish();

    Blocks blocks = read(out.toByteArray());

    assertThat(blocks.payloads().stream().map(Arrays::toString))
        .containsExactly("[1]", "[2, 97, 98]")
        .inOrder();
    assertThat(blocks.fingerprint()).isEqualTo(fingerprint);
  }

  @Test
  void everyCutAndEveryFlippedBitIsNoticed() throws IOException {
    byte[] save = saveOf("content");
    for (int bit = 0; bit < save.length * Byte.SIZE; bit++) {
      byte[] cut = Arrays.copyOf(save, bit / Byte.SIZE);
      byte[] flipped = save.clone();
      flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));

      assertThrows(SaveException.class, () -> read(cut));
      assertThrows(SaveException.class, () -> read(flipped));
    }
  }

  @Test
  void replacingAFileLeavesNothingElseBehind() throws IOException {
    Path file = Files.write(folder.resolve("a.save"), saveOf("old"));

    new AtomicFile(file).write(List.of(saveOf("new")));

    assertThat(Files.readAllBytes(file)).isEqualTo(saveOf("new"));
    assertThat(folder.toFile().list()).asList().containsExactly("a.save");
  }

  @Test
  void aJournalCountsOnlyIfTheFileIsBroken() throws IOException {
    Path file = Files.write(folder.resolve("a.save"), saveOf("old"));
    Path journal = new AtomicFile(file).journal();
    Files.createDirectory(journal.getParent());
    Files.write(journal, saveOf("new"));
    assertThat(Blocks.locate(file, LIMITS).toString()).isEqualTo(file.toString());

    Files.write(file, Arrays.copyOf(saveOf("new"), 15));
    assertThat(Blocks.locate(file, LIMITS).toString()).isEqualTo(journal.toString());
  }

  @Test
  void theSameContentIsKeptOnce() throws IOException {
    Path path = Files.write(folder.resolve("a.save"), saveOf("one"));
    AtomicFile file = new AtomicFile(path);
    file.keep(path);
    assertThat(file.keep(path).toString()).endsWith("a.save.kept-1");

    Files.write(path, saveOf("two"));
    assertThat(file.keep(path).toString()).endsWith("a.save.kept-2");
  }

  private static byte[] saveOf(String content) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BlockWriter writer = new BlockWriter(out, LIMITS);
    writer.out.string(content);
    writer.finish();
    return out.toByteArray();
  }

  private static Blocks read(byte[] save) throws IOException {
    return BlockReader.read(new ByteArrayInputStream(save), LIMITS);
  }
}
