package dev.statecast.processor.build;

import dev.statecast.processor.model.SchemaName;
import dev.statecast.processor.model.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;

/**
 * A resource that lists a schema's classes. A test schema reads the main one's from it when its own
 * earlier class hides the main schema's class: Gradle may keep that, but deletes every resource.
 */
public final class Roster {
  private static final String HEADER = "statecast-roster 1";

  private Roster() {}

  public static String path(SchemaName name) {
    return "META-INF/statecast/" + name.schema().canonicalName() + ".txt";
  }

  public static byte[] of(List<Summary> classes) {
    return classes.stream()
        .map(summary -> summary.source().canonicalName() + "\n")
        .collect(Collectors.joining("", HEADER + "\n", ""))
        .getBytes(StandardCharsets.UTF_8);
  }

  /** The classes of another folder's schema of this name, unless this folder's roster hides it. */
  static List<String> ofHiddenSchema(Filer filer, SchemaName name) {
    return read(filer, StandardLocation.CLASS_OUTPUT, name).isEmpty()
        ? read(filer, StandardLocation.CLASS_PATH, name)
        : List.of();
  }

  private static List<String> read(Filer filer, StandardLocation location, SchemaName name) {
    try (InputStream in = filer.getResource(location, "", path(name)).openInputStream()) {
      List<String> lines = new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
      return lines.indexOf(HEADER) == 0 ? lines.subList(1, lines.size()) : List.of();
    } catch (IOException | IllegalArgumentException absent) {
      return List.of();
    }
  }
}
