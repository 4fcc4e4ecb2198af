package dev.statecast.sample.inspector;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.Browser;
import dev.statecast.sample.Browser.Box;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.Jvm;
import dev.statecast.sample.Main;
import dev.statecast.sample.Programs;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The page of a game that has stopped. */
@InBrowser
class TroublePageTest {
  @RegisterExtension final SteppedGame game;
  private final Browser browser;

  TroublePageTest(Browser browser) {
    this.browser = browser;
    game = new SteppedGame(browser);
  }

  @Test
  void aProcessThatIsSuspendedIsShownAsNotTicking(@TempDir Path saves) throws Exception {
    File kill = Programs.findOrSkip("kill");
    Process server =
        Jvm.running(Main.class, "server", "tcp://127.0.0.1:0", "--inspect", "--saves", saves + "")
            .start();
    try {
      String line =
          server
              .inputReader()
              .lines()
              .filter(each -> each.contains("http:"))
              .findFirst()
              .orElseThrow();
      browser.open(line.substring(line.indexOf("http:")));
      browser.await("live figures", () -> browser.text("#vitals").contains("B/s") && !hasBanner());

      signal(kill, "-STOP", server);
      Instant stopped = Instant.now();
      browser.await("a banner", this::hasBanner);
      // It takes two seconds, and the rest is for a busy machine.
      assertThat(Duration.between(stopped, Instant.now())).isLessThan(Duration.ofSeconds(15));
      assertThat(browser.text("#trouble"))
          .startsWith("The world is not ticking. The figures are from");
      assertThat(browser.each("#vitals, main", "getComputedStyle(element).opacity"))
          .doesNotContain("1");

      signal(kill, "-CONT", server);
      browser.await("no banner", () -> !hasBanner());
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void theBannerOfAStoppedServerStaysInViewAndNoViewShowsAnothers() {
    game.change(() -> IntStream.range(0, 100).forEach(i -> game.server.channel("room " + i)));
    game.open("&view=channels");
    game.play(1, () -> {});
    browser.awaitText("main", "0 B/s");

    game.stopServing();
    browser.awaitText("#trouble", "The game does not answer");
    browser.run("scrollTo(0, 1000)");
    assertThat(browser.box("main").top()).isLessThan(0);
    Box banner = browser.box("#trouble");
    assertThat(List.of(banner.top(), banner.bottom()).stream().allMatch(y -> y >= 0 && y <= 800))
        .isTrue();

    browser.type("search", "7");
    browser.awaitText("main", "Waiting for the game");
    browser.click("tabs", "Cost");
    browser.awaitText("main", "Time of a tick");
    for (String view : List.of("Actors", "Connections", "Channels")) {
      browser.click("tabs", view);
      browser.awaitText("#tabs [aria-current]", view);
      assertThat(browser.text("main")).isEqualTo("Waiting for the game…");
      assertThat(hasBanner()).isTrue();
    }
  }

  private boolean hasBanner() {
    return browser.count("#trouble:not([hidden])") > 0;
  }

  private static void signal(File kill, String signal, Process process) throws Exception {
    assertThat(new ProcessBuilder(kill.getPath(), signal, "" + process.pid()).start().waitFor())
        .isEqualTo(0);
  }
}
