package dev.statecast.internal.save.file;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.UUID;

/** Names files after another that is beside them. */
final class SiblingNames {
  /** Leaves room for a suffix within the usual limit of 255. */
  private static final int MAX_STEM_BYTES = 230;

  private SiblingNames() {}

  /** The prefix and the suffix are plain ASCII. */
  static Path of(Path file, String prefix, String suffix) {
    String name = String.valueOf(file.getFileName());
    if (file.getFileName() == null || isNameOf(file, name)) {
      return file.resolveSibling(prefix + shortened(name) + suffix);
    }
    // The name has bytes that the locale's charset lacks, which only a URI can spell.
    String[] segments = file.toUri().getRawPath().split("/", 0);
    String escaped = segments[segments.length - 1];
    String stem = escaped.replaceAll("%..", "_").length() <= MAX_STEM_BYTES ? escaped : id(escaped);
    return file.resolveSibling(
        Paths.get(URI.create("file:///" + prefix + stem + suffix)).getFileName());
  }

  private static boolean isNameOf(Path file, String name) {
    try {
      return file.getFileSystem().getPath(name).equals(file.getFileName());
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static String shortened(String name) {
    return name.getBytes(StandardCharsets.UTF_8).length <= MAX_STEM_BYTES
        ? name
        : name.substring(0, name.offsetByCodePoints(0, 40)) + "-" + id(name);
  }

  private static String id(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString();
  }
}
