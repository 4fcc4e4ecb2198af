package dev.statecast.sample.web;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.sample.Browser;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.Jvm;
import dev.statecast.sample.Main;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;

/** The page of the command "web", whose process ends and is started again. */
@InBrowser
@ExtendWith(Bundle.class)
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OutageTest {
  private record Server(Process process, int gamePort, String page) {}

  private final List<Process> processes = new ArrayList<>();
  private final Browser browser;

  OutageTest(Browser browser) {
    this.browser = browser;
  }

  @AfterEach
  void endTheProcesses() throws InterruptedException {
    browser.open("about:blank");
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
    // Chromium logs each dial that fails.
    assertThat(browser.problems().stream().filter(line -> !line.contains("WebSocket connection")))
        .isEmpty();
  }

  @Test
  void aKilledServerIsWaitedForAndJoinedAnew() throws Exception {
    Server first = startAndLogIn();

    first.process().destroyForcibly().waitFor();
    browser.awaitText("#trouble", "The link is lost");
    browser.awaitText("#trouble", "Waiting for the server");
    start(first.gamePort());

    browser.await("the way back", () -> browser.text("#trouble").isEmpty());
    assertChatWorks();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process cannot be asked to end")
  void aServerThatEndsSaysSoAndThePlayerLogsInAgain() throws Exception {
    Server first = startAndLogIn();

    first.process().destroy();
    first.process().waitFor();
    browser.awaitText("#reason", "closed");
    browser.click("#play");
    browser.awaitText("#reason", "cannot reach 127.0.0.1:" + first.gamePort());
    start(first.gamePort());

    browser.click("#play");
    browser.await("the game", () -> browser.count("#game[hidden]") == 0);
    assertChatWorks();
  }

  private void assertChatWorks() {
    browser.type("line", "back again" + Keys.ENTER);
    browser.awaitText("#lines", "Ann: back again");
  }

  private Server startAndLogIn() throws IOException {
    Server server = start(0);
    browser.open(server.page());
    browser.type("name", "Ann" + Keys.ENTER);
    browser.awaitText("#company", "2 online");
    return server;
  }

  private Server start(int gamePort) throws IOException {
    Process process =
        Jvm.running(Main.class, "web", "--bots=1", "--port=0", "--game-port=" + gamePort).start();
    processes.add(process);
    List<String> lines = process.inputReader(UTF_8).lines().limit(2).toList();
    assertThat(String.join("\n", lines)).matches(".* ws://127.0.0.1:.*\nOpen http://127.0.0.1:.*");
    URI game = URI.create(lines.get(0).replaceAll(".* ", ""));
    return new Server(process, game.getPort(), lines.get(1).split(" ", -1)[1]);
  }
}
