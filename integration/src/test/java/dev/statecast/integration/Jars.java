package dev.statecast.integration;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The packaged jars, and the other libraries that the build copies beside them. */
final class Jars {
  static final Path ROOT = Path.of(System.getProperty("statecast.root")).normalize();
  static final Path FOLDER = ROOT.resolve("integration/target/jars");

  static final Path ANNOTATIONS = named("statecast-annotations");
  static final Path RUNTIME = named("statecast-runtime");
  static final Path PREDICTION = named("statecast-prediction");
  static final Path ROOMS = named("statecast-rooms");
  static final Path PROCESSOR = named("statecast-processor");
  static final Path PROTOBUF = named("protobuf-java");

  private Jars() {}

  static Path named(String artifact) {
    return FOLDER.resolve(artifact + ".jar");
  }

  /** The transport and all that it needs. */
  static Path[] tcp() throws IOException {
    try (Stream<Path> jars = Files.list(FOLDER)) {
      return jars.filter(
              jar -> jar.getFileName().toString().matches("netty-.*|statecast-transport.jar"))
          .toArray(Path[]::new);
    }
  }

  static String path(List<Path> entries) {
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }
}
