package dev.statecast.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Our jars and poms in the layout of a Maven repository, as a release would publish them. */
final class Repository {
  /** What the outer build has downloaded. Inner builds only read it. */
  static final Path DOWNLOADS = Path.of(System.getProperty("maven.repository"));

  private static final String VERSION = System.getProperty("statecast.version");

  private Repository() {}

  static Path create(Path folder) throws IOException {
    add(folder, "parent", "pom", Jars.ROOT.resolve("pom.xml"));
    for (String module :
        List.of("annotations", "runtime", "prediction", "transport", "processor")) {
      String pom = module.equals("processor") ? "target/dependency-reduced-pom.xml" : "pom.xml";
      add(folder, module, "pom", Jars.ROOT.resolve(module).resolve(pom));
      add(folder, module, "jar", Jars.named("statecast-" + module));
    }
    return folder;
  }

  private static void add(Path folder, String module, String extension, Path file)
      throws IOException {
    String artifact = "statecast-" + module;
    Path directory =
        Files.createDirectories(folder.resolve("dev/statecast").resolve(artifact).resolve(VERSION));
    Files.copy(file, directory.resolve(artifact + "-" + VERSION + "." + extension));
  }
}
