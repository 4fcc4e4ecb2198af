package dev.statecast.integration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads what a build has left. */
final class Folders {
  private Folders() {}

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** All that the processor wrote, by path, with one char for each byte. */
  static Map<String, String> generated(Path sources, Path classes) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    for (Path folder : List.of(sources, classes)) {
      for (Path file : files(folder)) {
        if (!file.toString().endsWith(".class")) {
          contents.put(
              folder.relativize(file).toString().replace(File.separatorChar, '/'),
              Files.readString(file, ISO_8859_1));
        }
      }
    }
    return contents;
  }

  /** Loads a compiled schema, and returns the names of its classes. */
  static List<String> classesOf(String schemaName, List<Path> classPath) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object schema = loader.loadClass(schemaName).getMethod("get").invoke(null);
      List<?> classes = (List<?>) schema.getClass().getMethod("classes").invoke(schema);
      return classes.stream().map(type -> ((Class<?>) type).getName()).toList();
    }
  }
}
