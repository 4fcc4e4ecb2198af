package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The verified bytes of a save.
 *
 * @param payloads without the empty one at the end
 * @param fingerprint its length and its last checksum, which tell it from other saves
 */
record Blocks(int version, List<byte[]> payloads, long fingerprint) {
  static long fingerprint(long length, long checksum) {
    return length << Integer.SIZE | checksum;
  }

  /** Reads a file that holds one save. */
  static Blocks read(Path path, Limits limits) throws IOException {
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
