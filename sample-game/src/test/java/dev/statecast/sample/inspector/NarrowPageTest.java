package dev.statecast.sample.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.sample.inspector.SteppedGame.rename;

import com.google.common.collect.Range;
import dev.statecast.sample.Browser;
import dev.statecast.sample.Browser.Box;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.actors.PlayerState;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Zone;
import java.io.IOException;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page in a narrow window. */
@InBrowser
class NarrowPageTest {
  private static final int HEIGHT = 700;

  @RegisterExtension final SteppedGame game;
  private final Browser browser;

  NarrowPageTest(Browser browser) {
    this.browser = browser;
    game = new SteppedGame(browser);
  }

  @ParameterizedTest
  @ValueSource(ints = {390, 500})
  void ratesAndValuesCanBeReadAndAChosenActorIsInView(int width) throws IOException {
    PlayerState loud = game.call(() -> game.spawn("", "a channel with a long name ".repeat(4)));
    Zone zone = new Zone();
    zone.name = "The green meadow by the river";
    game.change(
        () -> {
          IntStream.range(0, 40).forEach(i -> game.server.spawn(new Portal()));
          game.server.spawn(zone);
          // A sheet that is taller than the window would stay scrolled as the list was.
          for (int i = 0; i < 12; i++) {
            game.server.channel("a region by the river, ".repeat(4) + i).add(zone);
          }
        });
    browser.resize(width, HEIGHT);
    game.open("");
    game.play(2, () -> rename(loud, 1_234));

    browser.awaitText("#ranking", "PlayerState.name");
    assertReadable("main td.number", width);
    browser.click("tabs", "Connections");
    browser.awaitText("main", "Round trip");
    assertReadable("main td.number", width);
    browser.click("tabs", "Channels");
    browser.awaitText("main", "global");
    assertReadable("main td.number", width);

    browser.click("tabs", "Actors");
    browser.click("#actors tbody tr:last-child a");
    browser.awaitText("#layers", zone.name);
    assertReadable("#layers td.value", width);
    assertThat(browser.box("#sheet h2").top()).isIn(Range.closed(0.0, HEIGHT * 0.7));
    Box name = browser.box("[data-property='Zone.name'] .value");
    assertThat(name.bottom() - name.top()).isLessThan(25);
    browser.screenshot("inspector-" + width);

    browser.click("sheet", "Back to the list");
    browser.await("the list", () -> browser.box("#actors").right() > 0);
  }

  /** Neither past the window's edge, nor cut short. */
  private void assertReadable(String cells, int width) {
    String fits =
        "element.getBoundingClientRect().right <= %d && element.scrollWidth <= element.clientWidth";
    assertThat(Set.copyOf(browser.each(cells, fits.formatted(width)))).containsExactly("true");
    assertThat((Long) browser.run("return document.documentElement.scrollWidth")).isAtMost(width);
  }
}
