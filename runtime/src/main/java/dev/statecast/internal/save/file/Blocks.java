package dev.statecast.internal.save.file;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * * The verified bytes of a save, which docs/reference/save-format.md lays out.
 *
 * @param payloads without the empty one at the end
 * @param fingerprint its length and its last checksum, which tell it from other saves
 */
public record Blocks(int version, List<byte[]> payloads, long fingerprint) {
  /** The high bit and the line ends show a file that was handled as text. */
  static final byte[] SIGNATURE = {(byte) 0x89, 'S', 'C', 'S', '\r', '\n', 0x1A, '\n'};

  static final int VERSION = 2;

  static long fingerprint(long length, long checksum) {
    return length << Integer.SIZE | checksum;
  }

  /** Reads a file that holds one save. If it seems broken, waits for any writer and tries again. */
  public static Blocks read(Path path, Limits limits) throws IOException {
    try {
      return readNow(path, limits);
    } catch (SaveException broken) {
      if (!Files.isRegularFile(path)) {
        throw broken;
      }
    }
    try (AsynchronousFileChannel channel = FileLocks.open(path, StandardOpenOption.READ)) {
      FileLocks.lock(channel, path, /* shared= */ true, FileLocks.MAX_WAIT);
      return readNow(path, limits);
    }
  }

  /** Where a save's content is: in its journal if a crash has left the file half overwritten. */
  public static Path locate(Path path, Limits limits) throws IOException {
    Path journal = new AtomicFile(path).journal();
    try {
      if (Files.isRegularFile(path) && Files.exists(journal)) {
        read(path, limits);
      }
      return path;
    } catch (SaveException cut) {
      return journal;
    }
  }

  /** Goes by the signature's letters, which even a file that was copied as text still has. */
  public static boolean looksLikeASave(Path file) throws IOException {
    if (!Files.isRegularFile(file) || (!Files.isReadable(file) && Files.isWritable(file))) {
      return false;
    }
    StringBuilder start = new StringBuilder();
    try (InputStream in = Files.newInputStream(file)) {
      while (start.length() < SIGNATURE.length) {
        start.append((char) in.read());
      }
    }
    return start.indexOf("SCS") >= 0;
  }

  private static Blocks readNow(Path path, Limits limits) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException("cannot load " + path + ": it is a directory");
    }
    try (InputStream file = Files.newInputStream(path)) {
      // A buffer asks how much is available, which a pipe's stream cannot say.
      InputStream in = Files.isRegularFile(path) ? new BufferedInputStream(file) : file;
      Blocks blocks = BlockReader.read(in, limits);
      if (in.read() >= 0) {
        throw new SaveException("the save is corrupt: more bytes follow its end");
      }
      return blocks;
    }
  }
}
