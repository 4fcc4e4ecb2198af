package dev.statecast.sample.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.sample.inspector.SteppedGame.named;
import static dev.statecast.sample.inspector.SteppedGame.rename;

import dev.statecast.sample.Browser;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.actors.PlayerState;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Zone;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whether the figures on the page are what they seem: live, paused or not measured yet. */
@InBrowser
class FiguresPageTest {
  private static final String RATES = "main td.strong";
  private static final String SENT = "#vitals dd";
  private static final String BARS = ".card:first-child .chart rect";

  @RegisterExtension final SteppedGame game;
  private final Browser browser;

  FiguresPageTest(Browser browser) {
    this.browser = browser;
    game = new SteppedGame(browser);
  }

  @Test
  void aRateIsBeingMeasuredUntilItHasHadASecond() {
    game.open("&view=connections");
    browser.awaitText("main", "Ann");
    assertThat(browser.texts(RATES)).containsExactly("measuring", "measuring");
    assertThat(browser.text(SENT)).isEqualTo("measuring");
    browser.click("tabs", "Channels");
    browser.awaitText("main", "global");
    assertThat(browser.texts(RATES)).containsExactly("measuring");

    game.play(2, () -> {});
    game.change(() -> game.server.channel("new"));

    browser.awaitText("main", "new");
    assertThat(browser.texts(RATES)).containsExactly("0 B/s", "measuring").inOrder();
  }

  @Test
  void aPauseHoldsEveryViewAndAResumeKeepsTheChart() {
    PlayerState loud = game.call(() -> game.spawn("Loud", "hall"));
    int netId = game.call(() -> game.server.netId(loud));
    game.open("");
    game.play(2, () -> rename(loud, 8_000));
    browser.awaitText(SENT, "80.");
    String header = browser.text("#vitals");
    String sent = browser.text(SENT);

    browser.click("#pause");
    browser.awaitAnswer();
    game.play(7, () -> rename(loud, 100 + loud.kills++));

    browser.click("tabs", "Connections");
    browser.awaitText("main", "Round trip");
    assertThat(browser.text(RATES)).isEqualTo(sent);
    browser.click("tabs", "Channels");
    browser.awaitText("main tbody tr", "hall");
    assertThat(browser.text(RATES)).matches("80\\.. kB/s");
    browser.click("view", "hall");
    browser.click("actors", "" + netId);
    browser.awaitText("#layers", "kills");
    assertThat(browser.text("[data-property='PlayerState.kills'] .value")).isEqualTo("0");
    browser.click("tabs", "Cost");
    browser.awaitText("#ranking", "PlayerState.name");
    assertThat(browser.text("#vitals")).isEqualTo(header);
    assertThat(columns()).hasSize(2);

    browser.click("#pause");
    browser.await("live figures", () -> !browser.text(SENT).equals(sent));
    assertThat(columns()).hasSize(9);
  }

  @Test
  void aTimeThatWasNotMeasuredIsAGapInTheChart() {
    PlayerState loud = game.call(() -> game.spawn("Loud", "hall"));
    game.open("");
    game.play(2, () -> rename(loud, 1_000));
    browser.await("two columns", () -> columns().size() == 2);

    game.playUnwatched(20, () -> {});
    browser.awaitText(SENT, "measuring");
    game.play(1, () -> rename(loud, 1_000));

    browser.awaitText(SENT, "kB/s");
    assertThat(columns()).containsExactly(37, 38, 59).inOrder();
  }

  @Test
  void theChartKeepsItsColoursAndItsLegendWhenTrafficStops() {
    Zone zone = new Zone();
    zone.name = "z".repeat(5_000);
    game.open("");
    // More properties than there are colours, of which the dearest is last by name.
    game.change(() -> List.of(zone, new Portal(), named("Cat")).forEach(game.server::spawn));
    game.play(1, () -> {});
    browser.awaitText(".legend", "Others");
    List<String> legend = legend();
    assertThat(legend).contains("Zone.name swatch c1");
    List<String> bars = namedBars();

    game.play(6, () -> {});

    browser.await("an empty ranking", () -> !browser.text("#ranking").contains("Zone.name"));
    assertThat(legend()).isEqualTo(legend);
    assertThat(namedBars()).isEqualTo(bars);
  }

  @Test
  void aConnectionsChannelsShowWhatItIsSent() {
    PlayerState loud = game.call(() -> game.spawn("Loud", "hall"));
    game.change(() -> game.server.channel("hall").subscribe(game.bob, 500));
    game.open("&view=channels");
    game.play(2, () -> rename(loud, 10_000));
    browser.awaitText(RATES, "120 kB/s");

    browser.click("main tbody tr:first-child td:last-child a");
    browser.awaitText("main", "Sent of this channel");
    assertThat(browser.texts(RATES)).containsExactly("100 kB/s", "20 kB/s").inOrder();

    browser.click("main tbody tr:last-child a[href*='view=channels']");
    browser.awaitText("#filters", "As seen by Bob");
    assertThat(browser.text("main tbody tr")).containsMatch("hall\\s+20 kB/s");
  }

  /** Of the 60 columns, those that have the dearest property. */
  private List<Integer> columns() {
    return browser
        .each(BARS + ".c1", "Math.round(parseFloat(element.getAttribute('x')) * 0.6)")
        .stream()
        .map(Integer::valueOf)
        .toList();
  }

  private List<String> legend() {
    return browser.each(".legend li", "element.innerText + ' ' + element.firstChild.className");
  }

  private List<String> namedBars() {
    return browser.each(BARS + ":not(.rest)", "element.textContent + element.classList");
  }
}
