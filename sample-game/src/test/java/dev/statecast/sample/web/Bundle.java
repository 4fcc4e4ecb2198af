package dev.statecast.sample.web;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statecast.sample.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Builds the page from the schema that this build has generated. */
final class Bundle implements BeforeAllCallback {
  static final Path FOLDER = Path.of("web/dist");

  /** Without Node the test is skipped, unless {@code statecast.requireNode} is set. */
  @Override
  public void beforeAll(ExtensionContext context) throws IOException, InterruptedException {
    Optional<File> npm = Programs.find("npm.cmd", "npm");
    boolean isReady =
        npm.isPresent() && Files.isDirectory(Path.of("web/node_modules/@statecast/client/dist"));
    String missing = "this needs Node, and \"npm install\" in typescript and in sample-game/web";
    assertWithMessage(missing)
        .that(isReady || !Boolean.getBoolean("statecast.requireNode"))
        .isTrue();
    assumeTrue(isReady, missing);

    Process build =
        new ProcessBuilder(npm.orElseThrow().getPath(), "run", "build")
            .directory(new File("web"))
            .redirectErrorStream(true)
            .start();
    String log = new String(build.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage(log).that(build.waitFor()).isEqualTo(0);
  }
}
