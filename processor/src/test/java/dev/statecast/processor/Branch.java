package dev.statecast.processor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** A lock file, and clean builds that use it. */
final class Branch {
  final Path lock;
  private final Path folder;

  Branch(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    lock = folder.resolve("game.lock");
  }

  /** A branch that starts with a copy of this one's lock. */
  Branch fork(String name) throws IOException {
    Branch fork = new Branch(folder.resolve(name));
    Files.copy(lock, fork.lock);
    return fork;
  }

  Project checking() throws IOException {
    return new Project(Files.createTempDirectory(folder, "build"))
        .option("-Astatecast.lock=" + lock);
  }

  Project updating() throws IOException {
    return checking().option("-Astatecast.lockMode=update");
  }

  Branch update(String... sources) throws IOException {
    updating().build(sources);
    return this;
  }

  String text() throws IOException {
    return Files.readString(lock);
  }

  /** The lock's lines that declare something, without the Java class that ends a class's line. */
  List<String> entries() throws IOException {
    return text()
        .replaceAll(" source=\\S+", "")
        .lines()
        .skip(1)
        .filter(line -> !line.matches("|#.*"))
        .toList();
  }

  static String messages(List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    return String.join("\n", diagnostics.stream().map(each -> each.getMessage(null)).toList());
  }
}
