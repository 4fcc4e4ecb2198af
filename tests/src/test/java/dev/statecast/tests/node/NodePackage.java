package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The npm package in typescript/, and what this JVM has compiled against it. */
public final class NodePackage {
  private static final Path ROOT = Path.of("../typescript").toAbsolutePath().normalize();
  private static final boolean IS_USABLE = Files.isDirectory(ROOT.resolve("dist")) && hasNode();

  private static NodePackage instance;

  /** Inside the package, since only there does an import find it by its name. */
  private final Path folder;

  private final NodeProcess compiler;
  private final Map<Path, Path> compiled = new HashMap<>();

  private NodePackage() throws IOException {
    folder = Files.createTempDirectory(Files.createDirectories(ROOT.resolve("build")), "interop");
    String tsc = "node_modules/typescript/bin/tsc";
    Process build =
        new ProcessBuilder("node", tsc, "-p", "test/interop", "--outDir", folder.toString())
            .directory(ROOT.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(build.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage("tsc: %s", output).that(build.onExit().join().exitValue()).isEqualTo(0);
    compiler = start("compiler.js", Map.of());
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
  }

  /**
   * Skips the test unless there is Node and the package is built. With {@code
   * -Dstatecast.requireNode=true} it fails instead.
   */
  public static synchronized NodePackage require() {
    String need = "this needs node on the PATH, and \"npm install\" in typescript/";
    assertWithMessage(need)
        .that(IS_USABLE || !Boolean.getBoolean("statecast.requireNode"))
        .isTrue();
    assumeTrue(IS_USABLE, need);
    try {
      if (instance == null) {
        instance = new NodePackage();
      }
      return instance;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Compiles the GameSchema.ts in a folder, once, and fails at any complaint of a strict tsc. */
  synchronized Path compile(Path generated) {
    return compiled.computeIfAbsent(generated, this::compileAnew);
  }

  NodeProcess start(String script, Map<String, String> environment, String... arguments) {
    return new NodeProcess(folder.resolve(script), environment, arguments);
  }

  private Path compileAnew(Path generated) {
    try {
      Path copy = Files.createTempDirectory(folder, "game").resolve("GameSchema.ts");
      Files.copy(generated.resolve("GameSchema.ts"), copy);
      assertWithMessage("tsc on %s", generated).that(compiler.ask(copy.toString())).isEmpty();
      return copy.resolveSibling("GameSchema.js");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void remove() {
    compiler.close();
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean hasNode() {
    try {
      return new ProcessBuilder("node", "--version").start().onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
