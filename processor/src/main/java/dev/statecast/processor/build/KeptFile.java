package dev.statecast.processor.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.tools.StandardLocation.CLASS_OUTPUT;

import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.annotation.processing.Filer;
import org.jspecify.annotations.Nullable;

/**
 * A text in the output folder that outlasts a compilation. Before Gradle hands the processor class
 * files in place of sources, it deletes all that was written through the {@link Filer}. So this
 * file is written by its path.
 */
public final class KeptFile {
  private final Filer filer;
  private final String name;

  /** Null if the output is not on a disk, or the compiler names only files that exist. */
  private final @Nullable Path path;

  public KeptFile(Filer filer, String name) {
    this.filer = filer;
    this.name = name;
    this.path = locate(filer, name);
  }

  private static @Nullable Path locate(Filer filer, String name) {
    try {
      URI place = filer.getResource(CLASS_OUTPUT, "", name).toUri();
      return "file".equals(place.getScheme()) ? Path.of(place) : null;
    } catch (IOException | IllegalArgumentException absent) {
      return null;
    }
  }

  /** Empty if there is none. */
  public String read() {
    try {
      return path == null ? "" : Files.readString(path);
    } catch (IOException absent) {
      return "";
    }
  }

  /** An empty text leaves no file. */
  public void write(String text) {
    try {
      if (path != null && text.isEmpty()) {
        Files.deleteIfExists(path);
      } else if (path != null) {
        Files.createDirectories(path.getParent());
        Files.writeString(path, text);
      } else if (!text.isEmpty()) {
        try (OutputStream out = filer.createResource(CLASS_OUTPUT, "", name).openOutputStream()) {
          out.write(text.getBytes(UTF_8));
        }
      }
    } catch (IOException e) {
      throw new Mistake(Problem.CANNOT_WRITE, name, String.valueOf(e.getMessage()));
    }
  }
}
