package dev.statecast.sample;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.NetworkConditions;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.client.Typing;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.demo.Pace;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The command line, mostly as the processes that a user starts. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MainTest {
  private final List<Process> processes = new ArrayList<>();
  @TempDir Path saves;

  @AfterEach
  void endTheProcesses() throws InterruptedException {
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void theDemoComparesItsBotsAndExits() throws Exception {
    Process demo =
        start(
            "demo",
            "ws://127.0.0.1:0",
            "--headless",
            "--seconds=1",
            "--bots=3",
            "--lag=40",
            "--loss=2");
    String output = new String(demo.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage(output).that(demo.waitFor()).isEqualTo(0);
    assertThat(output).containsMatch("actors +[1-9][0-9]{2}\\s+replicas +[1-9]");
    assertThat(output)
        .containsMatch(
            "frames +20\\s+bytes per frame +[1-9][0-9]*\\s+steps +[1-9][0-9]*\\s+corrections +[0-9]+\\s+differences +0");
  }

  @Test
  void aServerPrintsTheAddressOfItsInspector() throws Exception {
    Process server = start("server", "tcp://127.0.0.1:0", "--inspect", "--saves=" + saves);
    String line = server.inputReader(UTF_8).lines().skip(1).findFirst().orElseThrow();

    assertThat(line).matches("Inspector at http://127.0.0.1:[0-9]+/#token=[0-9a-f]{32}");
    try (InputStream page = URI.create(line.replace("Inspector at ", "")).toURL().openStream()) {
      assertThat(new String(page.readAllBytes(), UTF_8)).contains("Statecast inspector");
    }
  }

  @Test
  void helpNamesEveryCommand() {
    assertThat(run(0, "--help")).containsMatch("(?s)demo .*web .*server .*client .*bots .*data ");
    assertThat(run(0, "client", "--help")).contains("--lag");
  }

  @Test
  void badInputGetsOneLine() {
    assertThat(run(1, "demo", "--bots=0")).isEqualTo("--bots must be from 1 to 500, not 0");
    assertThat(run(1, "data", "none.yaml")).isEqualTo("none.yaml: there is no such file");
    assertThat(run(1, "demo", "pigeon://127.0.0.1:0")).matches(".*pigeon.*");
  }

  @Test
  @Tag("slow")
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process cannot be asked to end")
  void aServerSavesAsItEndsAndAKilledOneComesBackWithItsLastSave() throws Exception {
    visit(50, "/buy club", Process::destroy);
    visit(45, "/guild 3", Process::destroyForcibly);
    visit(45, "/guild 4", Process::destroyForcibly);
  }

  /** Starts a server, plays one line on it, and ends it while the hero is online. */
  private void visit(int expectedGold, String line, Consumer<Process> end) throws Exception {
    Process server = start("server", "tcp://127.0.0.1:0", "--saves", saves.toString());
    String uri = server.inputReader(UTF_8).readLine().replace("Listening at ", "");
    try (GameClient client =
        GameClient.over(NetworkConditions.perfect(), DataFile.builtIn(), uri, "Ann")) {
      tickUntil(client, () -> client.scene().isPresent());
      Scene scene = client.scene().orElseThrow();
      assertThat(scene.hero().gold).isEqualTo(expectedGold);
      Typing typing = new Typing(scene, client.journal());
      typing.enter(line);
      typing.enter("done");
      tickUntil(client, () -> !client.journal().lines().isEmpty());
      end.accept(server);
      server.waitFor();
    }
  }

  private static void tickUntil(GameClient client, BooleanSupplier done) {
    Pace pace = new Pace(Duration.ofMillis(10));
    while (!done.getAsBoolean()) {
      assertThat(client.connection().closeReason()).isNull();
      client.world().tick();
      pace.awaitFrame();
    }
  }

  private Process start(String... arguments) throws IOException {
    Process process = Jvm.running(Main.class, arguments).start();
    processes.add(process);
    return process;
  }

  private static String run(int expectedStatus, String... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter writer = new PrintWriter(text);
    assertThat(Main.commandLine().setOut(writer).setErr(writer).execute(arguments))
        .isEqualTo(expectedStatus);
    return text.toString().strip();
  }
}
