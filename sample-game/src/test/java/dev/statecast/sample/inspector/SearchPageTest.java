package dev.statecast.sample.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.sample.inspector.SteppedGame.named;

import dev.statecast.World;
import dev.statecast.sample.Browser;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.PlayerState;
import dev.statecast.sample.actors.Portal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Finding an actor, and why a connection does not see it. */
@InBrowser
class SearchPageTest {
  @RegisterExtension final SteppedGame game;
  private final Browser browser;

  SearchPageTest(Browser browser) {
    this.browser = browser;
    game = new SteppedGame(browser);
  }

  @Test
  void anActorIsFoundByEachTextThatThePagePrintsForIt() {
    Portal gate = new Portal();
    Portal door = new Portal();
    PlayerState guard = named("Old Tom");
    game.change(
        () -> {
          List.of(gate, door, guard).forEach(game.server::spawn);
          game.server.setParent(door, gate);
          game.server.setParent(guard, gate);
        });
    game.open("&view=actors&actor=" + netId(gate));
    browser.awaitText("#sheet", "Old Tom");
    List<String> children = browser.texts("#sheet dd:first-of-type a");

    assertFinds("#" + netId(door), door);
    assertFinds(browser.text("#sheet header .dim"), gate);
    assertFinds(children.get(0), door);
    assertFinds(children.get(1), guard);
  }

  @Test
  void aSearchThroughAConnectionSaysWhyItDoesNotSeeAnActor() {
    World server = game.server;
    PlayerState far = named("Lost far");
    PlayerState shy = named("Lost shy");
    PlayerState child = named("Lost child");
    game.change(
        () -> {
          List.of(far, shy, child, new PlayerController()).forEach(server::spawn);
          server.spawn(named("Lost indoors"), server.channel("<b>cellar</b>"));
          server.spawn(named("Lost and found"));
          server.grid("land", 10).place(far, 500, 0);
          server.grid("land", 10).view(game.ann, 0, 0, 20);
          server.setParent(child, shy);
          game.ann.setFilter(actor -> !shy.equals(actor));
        });
    game.open("&view=connections");
    browser.click("view", "Ann");
    browser.awaitText("#filters", "As seen by Ann");

    browser.type("search", "lost");
    browser.awaitText("#list h2", "1 actor, and 4 not seen");
    assertThat(browser.texts("#actors td.why"))
        .containsExactly(
            "",
            "distance The connection's view does not reach land (50, 0).",
            "filter The connection's filter hides it.",
            "parent It is seen only with #%d.\nfilter The connection's filter hides it."
                .formatted(netId(shy)),
            "channel The connection does not subscribe to <b>cellar</b>.")
        .inOrder();

    browser.click("actors", "Lost far");
    browser.awaitText("#sight", "does not see this actor.\ndistance");
    browser.type("search", "PlayerController");
    browser.awaitText("#actors td.why", "condition Its class is OWNER_ONLY.");

    game.change(
        () -> {
          game.ann.setBudget(1_000);
          IntStream.range(0, 100).forEach(i -> server.spawn(named("Late" + "e".repeat(70))));
        });
    game.play(1, () -> {});
    browser.type("search", "late");
    browser.awaitText("#actors tr:last-child td.why", "budget It waits for room");
  }

  private void assertFinds(String text, Object actor) {
    browser.type("search", text);
    browser.awaitAnswer();
    List<String> alone = List.of("" + netId(actor));
    browser.await(text, () -> browser.texts("#actors td:first-child").equals(alone));
  }

  private int netId(Object actor) {
    return game.call(() -> game.server.netId(actor));
  }
}
