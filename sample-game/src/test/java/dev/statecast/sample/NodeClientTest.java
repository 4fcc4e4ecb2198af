package dev.statecast.sample;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statecast.NetworkConditions;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.Spot;
import dev.statecast.sample.demo.Pace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The wire is open: a script with only protobufjs, a WebSocket and game.proto can play. */
@Tag("slow")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class NodeClientTest {
  private final List<Process> processes = new ArrayList<>();
  @TempDir Path folder;

  @AfterEach
  void endTheProcesses() throws InterruptedException {
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void aScriptJoinsTheServerAndFollowsACharacter() throws Exception {
    File node = Programs.findOrSkip("node", "node.exe");
    assumeTrue(
        Files.isDirectory(Path.of("node/node_modules/protobufjs")),
        "protobufjs is missing: run \"npm install\" in sample-game/node");
    Process server =
        start(
            Jvm.running(
                Main.class,
                "server",
                "ws://127.0.0.1:0",
                "--saves=" + folder,
                "--data=src/test/resources/small-world.yaml"));
    String uri = server.inputReader(UTF_8).readLine().replace("Listening at ", "");
    String proto = Path.of(GameSchema.class.getResource("game.proto").toURI()).toString();
    start(
        new ProcessBuilder(
                node.getPath(), "--experimental-websocket", "node/follow.mjs", proto, uri, "Ann")
            .redirectErrorStream(true)
            .redirectOutput(log().toFile()));

    try (GameClient ann =
        GameClient.over(
            NetworkConditions.perfect(),
            DataFile.read(Path.of("src/test/resources/small-world.yaml")),
            uri,
            "Ann")) {
      tickUntil(ann, () -> ann.scene().isPresent() && printed().contains("Ann is at"));
      // Far enough to cross from cell to cell.
      ann.walkTo(new Spot(12.5f, 44));

      tickUntil(ann, () -> printed().contains("Ann is at 12.5 44.0"));
      tickUntil(ann, () -> ann.world().all(Character.class).stream().anyMatch(this::hasFollowed));
    }
    assertThat(printed().lines().filter(line -> line.startsWith("Ann is at")).count())
        .isGreaterThan(10);
  }

  private boolean hasFollowed(Character character) {
    return character.name.equals("Shadow")
        && character.spot().distanceTo(new Spot(12.5f, 44)) < 0.2;
  }

  private void tickUntil(GameClient client, Callable<Boolean> done) throws Exception {
    Pace pace = new Pace(Duration.ofMillis(20));
    while (!done.call()) {
      assertWithMessage(printed()).that(processes.stream().allMatch(Process::isAlive)).isTrue();
      client.world().tick();
      pace.awaitFrame();
    }
  }

  private Process start(ProcessBuilder command) throws IOException {
    Process process = command.start();
    processes.add(process);
    return process;
  }

  private Path log() {
    return folder.resolve("node.log");
  }

  private String printed() throws IOException {
    return Files.readString(log());
  }
}
