package dev.statecast.sample.inspector;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.statecast.NetworkConditions;
import dev.statecast.inspector.Inspector;
import dev.statecast.sample.Browser;
import dev.statecast.sample.InBrowser;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.data.Body;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.server.Host;
import dev.statecast.sample.server.Saves;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The inspector in Chromium, on the sample game. Leaves its pictures in target/screenshots. */
@InBrowser
class InspectorPageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)><b>Ann</b>";
  private static final String GOLD = "[data-property='Character.gold']";

  private final Browser browser;
  private final ScheduledExecutorService gameThread = Executors.newSingleThreadScheduledExecutor();
  private Host host;
  private List<GameClient> clients;
  private String address;
  private ScheduledFuture<?> frames;
  private volatile Consumer<Character> eachFrame = ann -> {};
  private Character ann;

  InspectorPageTest(Browser browser) {
    this.browser = browser;
  }

  @BeforeEach
  void startTheGame(@TempDir Path saves) throws Exception {
    host = new Host(DataFile.builtIn(), Saves.in(saves), 1);
    String uri = host.world().listen("tcp://127.0.0.1:0");
    clients =
        List.of(
            GameClient.over(NetworkConditions.perfect(), DataFile.builtIn(), uri, "Ann"),
            GameClient.over(NetworkConditions.perfect(), DataFile.builtIn(), uri, "Bob"));
    address = Inspector.serve(host.world()).address();
    long millis = GameState.FRAME_TIME.toMillis();
    frames = gameThread.scheduleWithFixedDelay(this::frame, 0, millis, MILLISECONDS);
    browser.open(address);
    browser.awaitText("#vitals div:nth-child(6) dd", "2");
  }

  @AfterEach
  void endTheGame() throws Exception {
    boolean failed = frames.isDone();
    frames.cancel(false);
    gameThread.submit(() -> ann.name = "Ann").get(); // It names the file of her save.
    gameThread.submit(() -> clients.forEach(GameClient::close)).get();
    gameThread.submit(host::close).get();
    gameThread.shutdown();
    if (failed) {
      frames.get();
    }
  }

  @Test
  void theFirstRowNamesThePropertyThatEatsTheBandwidth() throws Exception {
    eachFrame = hero -> hero.body = fatten(hero);

    browser.awaitText("#ranking tbody tr", "Character.body");
    assertThat(browser.count(".chart rect")).isGreaterThan(4);
    assertThat(browser.text("#phases")).containsMatch("Diff\\s+find what changed\\s+[0-9.]+ .?s");
    browser.screenshot("inspector-cost");

    browser.click("view", "By class");
    browser.awaitText("#ranking th", "Class");
    assertThat(browser.text("#ranking tbody td")).isEqualTo("Character");
    browser.click("view", "By connection");
    browser.awaitText("#ranking tbody tr", "Ann");
  }

  @Test
  void aValueFlashesAsItChangesAndOnlyItsOwnerIsSentIt() throws Exception {
    openAnn();
    browser.awaitText(GOLD + " .value", "50");
    assertThat(browser.isAnimated(GOLD)).isFalse();

    eachFrame = hero -> hero.gold++;
    browser.await("a flash", () -> browser.isAnimated(GOLD));
    assertThat(browser.isAnimated("[data-property='Character.name']")).isFalse();
    browser.screenshot("inspector-actor");

    browser.click("sheet", "Bob");
    browser.awaitText("#filters", "As seen by Bob");
    assertThat(browser.text(GOLD + " .value")).isEqualTo("not sent to this connection");
  }

  @Test
  void theSimulationsFiguresShow() throws Exception {
    browser.click("tabs", "Connections");
    browser.awaitText("main", "Input buffer");
    assertThat(browser.text("#vitals")).containsMatch("Idle steps\\s+[0-9]");
    browser.screenshot("inspector-connections");
  }

  @Test
  void aPlayersTextStaysText() {
    openAnn();
    eachFrame = hero -> hero.name = MARKUP;

    browser.awaitText("[data-property='Character.name'] .value", MARKUP);
    assertThat(browser.count("main img, main b")).isEqualTo(0);
    browser.click("tabs", "Connections");
    browser.awaitText("main", "Round trip");
    assertThat(browser.text("main")).contains(MARKUP);
    assertThat(browser.count("main img, main b")).isEqualTo(0);
  }

  @Test
  void aChannelLeadsToItsActorsAndAWrongTokenToNothing() {
    browser.click("tabs", "Channels");
    browser.type("search", "global");
    browser.await("one row", () -> browser.count("main tbody tr") == 1);
    browser.click("view", "global");
    browser.awaitText("#actors", "GameState");

    browser.open("about:blank");
    browser.open(address + "0");
    browser.awaitText("#trouble", "The token is missing or old");
    assertThat(browser.text("main")).isEmpty();
  }

  private void openAnn() {
    browser.click("tabs", "Actors");
    browser.awaitText("#actors", "NetId");
    browser.type("search", "ann");
    browser.await(
        "only the search's rows",
        () -> browser.count("#actors tbody tr") < 5 && browser.text("#actors").contains("Ann"));
    browser.click("actors", "Character");
    browser.awaitText("[data-property='Character.name'] .value", "Ann");
  }

  private void frame() {
    if (ann == null) {
      ann =
          host.world().all(Character.class).stream()
              .filter(each -> each.name.equals("Ann"))
              .findFirst()
              .orElse(null);
    } else {
      eachFrame.accept(ann);
    }
    host.frame();
    clients.forEach(client -> client.world().tick());
  }

  /** The mistake of a large value that changes in every frame. */
  private static Body fatten(Character hero) {
    String colour = (hero.body.colour().startsWith("a") ? "b" : "a").repeat(5000);
    return new Body(hero.body.shape(), colour, false, false);
  }
}
