package dev.statecast.prediction;

import dev.statecast.internal.save.file.AtomicFile;
import dev.statecast.internal.save.file.FileLocks;
import dev.statecast.prediction.internal.recording.Tape;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A match's state at one step, and the inputs and checksums of each confirmed step since. {@link
 * Match#record} makes one, which grows with its match, and {@link Match#play} plays it.
 */
public final class Recording {
  final Tape tape;

  Recording(Tape tape) {
    this.tape = tape;
  }

  /**
   * Reads a file.
   *
   * @throws IOException also if it is cut short, corrupt or no recording
   */
  public static Recording load(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("cannot load " + file + ": it is a directory");
    }
    try (InputStream in = Files.newInputStream(file)) {
      try {
        return load(in);
      } catch (IOException e) {
        throw new IOException(file + ": " + e.getMessage(), e);
      }
    }
  }

  /** Reads the rest of a stream, as {@link #load(Path)} does, and leaves it open. */
  public static Recording load(InputStream in) throws IOException {
    return new Recording(Tape.read(in));
  }

  /** The step after which it starts: 0 for a whole match. */
  public long firstStep() {
    return tape.firstStep;
  }

  /** The last step that it has. */
  public long lastStep() {
    return tape.lastStep;
  }

  /**
   * Writes what it has so far. A failure leaves an older file whole.
   *
   * @throws IllegalStateException if its match has had no state yet
   */
  public void save(Path file) throws IOException {
    List<byte[]> content = List.of(tape.toFile());
    FileLocks.inTurn(
        file,
        () -> {
          new AtomicFile(file).write(content);
          return file;
        });
  }

  /** As {@link #save(Path)}. It flushes the stream and leaves it open. */
  public void save(OutputStream out) throws IOException {
    out.write(tape.toFile());
    out.flush();
  }
}
