package dev.statecast.sample.web;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.Browser;
import dev.statecast.sample.Browser.Box;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.actors.Audience;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.data.Spot;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Ann plays in Chromium, and Bob in Java. */
@InBrowser
@ExtendWith(Bundle.class)
class PageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  /** At the tests' window of 1280 by 800, with the hero in its middle. */
  private static final double PIXELS_PER_METRE = 1280 / 44.0;

  @RegisterExtension final LiveGame game = new LiveGame();
  private final Browser browser;

  PageTest(Browser browser) {
    this.browser = browser;
  }

  @BeforeEach
  void openThePage() {
    browser.await("Bob's hero", () -> game.call(() -> game.bob.scene().isPresent()));
    browser.open(game.address());
    // A canvas keeps no text, so note where each label was last written.
    browser.run(
        """
        window.labels = new Map();
        const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
        pen.fillText = function (text, x, y) {
          labels.set(text, x);
          write.call(this, text, x, y);
        };""");
  }

  @Test
  void anotherPlayerIsDrawnWhereItWalksAndAClickMovesTheHero() {
    logIn("Ann");
    Spot ann = game.call(() -> game.hero("Ann").orElseThrow().spot());

    game.run(() -> game.bob.walkTo(new Spot(ann.x() - 9, ann.y())));
    awaitLabel("Bob", 640 - 9 * PIXELS_PER_METRE);

    browser.clickAt(640 - 4 * PIXELS_PER_METRE, 400 + 6 * PIXELS_PER_METRE);
    Spot goal = new Spot(ann.x() - 4, ann.y() + 6);
    browser.await("Ann there", () -> game.has("Ann", hero -> hero.spot().distanceTo(goal) < 0.1));
    awaitLabel("Bob", 640 - 5 * PIXELS_PER_METRE);
  }

  @Test
  void aClickOnAnEnemyFightsItAndOneOnAPortalEntersIt() {
    logIn("Ann");
    game.run(
        () -> {
          game.hero("Ann").orElseThrow().putAt("meadow", new Spot(30, 26));
          game.hero("Bob").orElseThrow().putAt("meadow", new Spot(31, 26));
          game.hero("Bob").orElseThrow().faction = "horde";
        });
    awaitLabel("Bob", 640 + PIXELS_PER_METRE);
    awaitLabel("To the forest", 640);

    browser.clickAt(640 + PIXELS_PER_METRE, 400 - PIXELS_PER_METRE);
    browser.await("a wound", () -> game.has("Bob", bob -> bob.health.value < bob.health.max));
    browser.await(
        "the blow",
        () -> (Boolean) browser.run("return [...labels.keys()].some(text => text < 0)"));

    // From the north, the ground behind its top is out of its reach.
    game.run(() -> game.hero("Ann").orElseThrow().target = null);
    game.run(() -> game.hero("Ann").orElseThrow().putAt("meadow", new Spot(26, 12)));
    awaitLabel("To the forest", 640 + 4 * PIXELS_PER_METRE);
    browser.clickAt(640 + 4 * PIXELS_PER_METRE, 400 + 5.5 * PIXELS_PER_METRE);
    browser.await("the forest", () -> game.has("Ann", ann -> ann.zone.equals("forest")));
  }

  @Test
  void keysAloneWalkThroughAPortalAndChat() {
    logIn("Ann");
    game.run(() -> game.hero("Ann").orElseThrow().putAt("meadow", new Spot(25, 20)));
    awaitLabel("To the forest", 640 + 5 * PIXELS_PER_METRE);

    browser.holdUntil(
        Keys.ARROW_RIGHT, "the forest", () -> browser.text("#zone").equalsIgnoreCase("forest"));
    browser.press(Keys.ENTER, "was it dark", Keys.ENTER);

    browser.awaitText("#lines", "Ann: was it dark");
    assertThat(browser.run("return document.activeElement.id")).isEqualTo("land");
  }

  @Test
  void chatGoesBothWaysAndMarkupStaysText() {
    logIn("Ann");

    browser.type("line", MARKUP + Keys.ENTER);
    browser.await("Ann's line", () -> game.bobsJournal().contains("[zone] Ann: " + MARKUP));
    game.run(
        () -> {
          // No login gives such a name, but the page must not count on that.
          game.hero("Bob").orElseThrow().name = "<i>Bob</i>";
          game.hero("Ann").orElseThrow().name = "<i>Ann</i>";
          PlayerControllerRpc.say(
              game.bob.world(), game.bob.scene().orElseThrow().me(), Audience.ZONE, null, MARKUP);
        });

    browser.awaitText("#lines", "<i>Bob</i>: " + MARKUP);
    browser.awaitText("#hero", "<i>Ann</i>");
    assertThat(browser.count("img, i")).isEqualTo(0);
  }

  @Test
  void theServersNoticeIsShown() {
    logIn("Ann");

    browser.run("document.getElementById('line').value = 'a'.repeat(201)");
    browser.click("#chat button");

    browser.awaitText("#lines .notice:last-child", "A line has at most 200 characters.");
  }

  @Test
  void aRefusedLoginShowsItsReasonAndAnotherNameGetsIn() {
    browser.type("name", MARKUP + Keys.ENTER);
    browser.awaitText("#reason", "a name has 2 to 16 letters");
    browser.type("name", "Bob" + Keys.ENTER);
    browser.awaitText("#reason", "Bob is online already");

    logIn("Ann");
    browser.awaitText("#company", "2 here, 2 online");
  }

  @Test
  void aDroppedLinkIsResumedWithTheSameHero() {
    browser.run(
        """
        window.sockets = new Set();
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
          sockets.add(this);
          send.call(this, data);
        };""");
    logIn("Ann");
    Object before = game.call(() -> game.hero("Ann").orElseThrow());

    browser.run("sockets.forEach((socket) => socket.close())");
    browser.await("a new link", () -> browser.run("return sockets.size").equals(2L));
    browser.type("line", "still here" + Keys.ENTER);

    browser.awaitText("#lines", "Ann: still here");
    assertThat(game.<Object>call(() -> game.hero("Ann").orElseThrow())).isSameInstanceAs(before);
  }

  @Test
  void loggingOutRemovesTheHeroAndItCanComeBack() {
    logIn("Ann");

    browser.click("#leave");
    browser.awaitText("#reason", "you have logged out");
    browser.await("Ann's leaving", () -> !game.has("Ann", hero -> true));

    logIn("Cy");
  }

  @Test
  void onAPhoneThePanelsFitAndLeaveTheHeroInView() {
    browser.resize(360, 640);
    logIn("W".repeat(16));
    browser.type("line", "w".repeat(200) + Keys.ENTER);
    browser.awaitText("#lines", "w".repeat(200));

    for (String panel : List.of("header :first-child", "header > :last-child", "#chat")) {
      Box box = browser.box(panel);
      assertThat(box.left()).isAtLeast(0);
      assertThat(box.right()).isAtMost(360);
    }
    assertThat(browser.each("#lines", "element.scrollWidth <= element.clientWidth"))
        .containsExactly("true");
    assertThat(browser.run("return document.elementFromPoint(180, 320).id")).isEqualTo("land");
  }

  private void logIn(String name) {
    browser.type("name", name + Keys.ENTER);
    browser.awaitText("#hero", name);
  }

  private void awaitLabel(String text, double x) {
    String isThere = "return Math.abs(labels.get(arguments[0]) - arguments[1]) < 4";
    browser.await(text + " at " + x, () -> (Boolean) browser.run(isThere, text, x));
  }
}
