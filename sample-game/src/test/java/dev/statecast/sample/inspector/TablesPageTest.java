package dev.statecast.sample.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.sample.inspector.SteppedGame.rename;

import dev.statecast.sample.Browser;
import dev.statecast.sample.Browser.Box;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.actors.PlayerState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The order of the tables, and whether a click reaches what it was aimed at. */
@InBrowser
class TablesPageTest {
  private static final String NAMES = "main tbody td:first-child";

  @RegisterExtension final SteppedGame game;
  private final Browser browser;

  TablesPageTest(Browser browser) {
    this.browser = browser;
    game = new SteppedGame(browser);
  }

  @Test
  void theDearestChannelIsFirstHoweverManyThereAreAndEachColumnSorts() {
    List<PlayerState> actors = new ArrayList<>();
    game.change(
        () -> {
          IntStream.range(0, 250).forEach(i -> actors.add(game.spawn("", "room " + i)));
          game.spawn("", "room 7");
        });
    game.open("&view=channels");
    game.play(2, () -> IntStream.range(0, 250).forEach(i -> rename(actors.get(i), 10 + 3 * i)));

    awaitFirst("room 249", "room 248");
    assertThat(browser.text("main")).contains("The first 200 of 251 in this order");
    browser.click("main th[aria-sort] a");
    awaitFirst("global", "room 0");
    browser.click("view", "Actors");
    awaitFirst("global", "room 7");
    browser.click("view", "Channel");
    awaitFirst("global", "room 0", "room 1", "room 10");
    browser.type("search", "room 99");
    awaitFirst("room 99");
  }

  @Test
  void connectionsActorsAndCostsSortToo() {
    PlayerState loud = game.call(() -> game.spawn("Loud", "hall"));
    game.change(() -> game.server.setOwner(loud, game.bob));
    game.change(() -> game.server.channel("hall").unsubscribe(game.ann));
    game.open("&view=connections");
    game.play(2, () -> rename(loud, 100 + loud.kills++ % 2));

    awaitFirst("Bob 3", "Ann 2");
    browser.click("view", "Connection");
    awaitFirst("Ann 2", "Bob 3");

    browser.click("tabs", "Actors");
    browser.click("actors", "NetId");
    awaitFirst("" + game.call(() -> game.server.netId(loud)));

    browser.click("tabs", "Cost");
    awaitFirst("PlayerState.name");
    browser.click("ranking", "Rate");
    browser.await(
        "the dearest last", () -> browser.text("#ranking tr:last-child td").endsWith("name"));
  }

  @Test
  void aChannelStaysUnderThePointerUntilThatLeaves() {
    PlayerState first = game.call(() -> game.spawn("", "first"));
    PlayerState second = game.call(() -> game.spawn("", "second"));
    game.open("&view=channels");
    game.play(2, () -> rename(first, 1_000));
    awaitFirst("first");

    Box aim = pointAt(NAMES + " a");
    game.play(1, () -> rename(second, 5_000));
    browser.awaitText("main tr:last-child td.strong", "50.");
    assertThat(browser.text(NAMES)).isEqualTo("first");
    assertThat(browser.each("#held", "element.hidden")).containsExactly("false");

    browser.pointAt(0, 0);
    awaitFirst("second");
    pointAt(NAMES + " a");
    game.play(1, () -> rename(first, 6_000));
    browser.awaitText("main tr:nth-child(2) td.strong", "60.");
    browser.clickAt(aim.x(), aim.y());
    browser.awaitText("#filters", "In the channel second");
  }

  @Test
  void aPointerThatRestsHoldsOnlyItsOwnRow() {
    PlayerState first = game.call(() -> game.spawn("", "first"));
    PlayerState last = game.call(() -> game.spawn("", "last"));
    game.open("&view=channels");
    game.play(2, () -> rename(first, 1_000));
    awaitFirst("first", "global", "last");
    pointAt(NAMES);

    browser.run(
        "const now = performance.now.bind(performance); performance.now = () => now() + 60_000");
    game.playUnwatched(1, () -> rename(last, 5_000));

    awaitFirst("first", "last", "global");
  }

  @Test
  void costsAndConnectionsStayUnderThePointer() {
    PlayerState loud = game.call(() -> game.spawn("", "hall"));
    game.open("");
    game.play(2, () -> loud.kills++);
    browser.awaitText("#ranking", "kills");
    String top = browser.text(NAMES);
    Box aim = pointAt(NAMES);
    game.play(1, () -> rename(loud, 5_000));
    browser.awaitText("#vitals dd", "kB/s");
    assertThat(browser.text(NAMES)).isEqualTo(top);
    assertThat(browser.box(NAMES).top()).isEqualTo(aim.top());

    browser.click("tabs", "Connections");
    awaitFirst("Ann 2");
    pointAt(NAMES);
    game.change(() -> game.ann.close("bye"));
    browser.awaitText("main tr.stale", "Ann");
    assertThat(browser.texts(NAMES)).containsExactly("Ann 2", "Bob 3").inOrder();
  }

  @Test
  void actorsAndASheetsLinksStayUnderThePointer() {
    List<PlayerState> family = Stream.of("Mum", "Kid", "Tot").map(SteppedGame::named).toList();
    game.change(
        () -> {
          family.forEach(game.server::spawn);
          family.subList(1, 3).forEach(child -> game.server.setParent(child, family.get(0)));
        });
    game.open("&view=actors&actor=" + game.call(() -> game.server.netId(family.get(0))));
    browser.awaitText("#sheet", "Tot");
    List<String> netIds = browser.texts("#actors td:first-child");
    String seenBy = "#sheet dd:last-child a";
    Box aim = pointAt(seenBy);

    game.change(
        () -> {
          game.server.despawn(family.get(1));
          game.ann.setFilter(actor -> false);
          for (int i = 0; i < 12; i++) {
            game.server.channel("a channel with a long name " + i).add(family.get(0));
          }
        });

    browser.awaitText("#sheet dd:last-child .stale", "Ann");
    assertThat(browser.box(seenBy)).isEqualTo(aim);
    assertThat(browser.texts("#actors td:first-child")).isEqualTo(netIds);

    browser.click("sheet", "all 13");
    browser.await("all its channels", () -> browser.count("[data-list=channels] tbody tr") == 13);
  }

  private Box pointAt(String selector) {
    Box box = browser.box(selector);
    browser.pointAt(box.x(), box.y());
    return box;
  }

  private void awaitFirst(String... names) {
    browser.await(
        List.of(names) + " first",
        () -> browser.texts(NAMES).stream().limit(names.length).toList().equals(List.of(names)));
  }
}
