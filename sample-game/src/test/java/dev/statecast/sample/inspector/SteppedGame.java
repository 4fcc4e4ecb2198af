package dev.statecast.sample.inspector;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.inspector.Inspector;
import dev.statecast.sample.Browser;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.actors.PlayerState;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A server with two clients, Ann and Bob, and its page. It ticks all the time, so that the page is
 * answered, but its clock moves only when a test plays. So every figure is known.
 */
final class SteppedGame implements AfterEachCallback {
  private static final int TICKS_A_SECOND = 10;

  /** The inspector stops measuring after five with no question. */
  private static final int SECONDS_AT_ONCE = 4;

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  final World server = network.server();
  final Connection ann;
  final Connection bob;
  private final Browser browser;
  private final Inspector inspector = Inspector.serve(server);
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> ticks;

  SteppedGame(Browser browser) {
    this.browser = browser;
    network.settle();
    ann = join(0, "Ann");
    bob = join(1, "Bob");
    ticks = thread.scheduleWithFixedDelay(network::tick, 0, 10, TimeUnit.MILLISECONDS);
  }

  /** Opens the page, or moves on from it, and waits until it is answered. */
  void open(String choices) {
    browser.open(inspector.address() + choices);
    browser.awaitText("#vitals", "Connections");
    browser.awaitAnswer();
  }

  /** Runs on the game's thread. */
  <T> T call(Supplier<T> step) {
    return CompletableFuture.supplyAsync(step, thread).join();
  }

  /** Runs on the game's thread, and is followed by a tick. */
  void change(Runnable step) {
    CompletableFuture.runAsync(step, thread).thenRunAsync(network::tick, thread).join();
  }

  /** Spawns an actor in a channel to which Ann subscribes. */
  PlayerState spawn(String name, String channel) {
    PlayerState actor = named(name);
    server.spawn(actor, server.channel(channel));
    server.channel(channel).subscribe(ann);
    return actor;
  }

  /** Plays whole seconds, and lets the page ask between them. */
  void play(int seconds, Runnable eachTick) {
    for (int left = seconds; left > 0; left -= SECONDS_AT_ONCE) {
      int count = Math.min(left, SECONDS_AT_ONCE) * TICKS_A_SECOND;
      change(() -> step(count, eachTick));
      browser.awaitAnswer();
    }
  }

  /** Plays while the page has no chance to ask. */
  void playUnwatched(int seconds, Runnable eachTick) {
    change(() -> step(seconds * TICKS_A_SECOND, eachTick));
  }

  /** Has an actor's name take so many bytes in the next frame. */
  static void rename(PlayerState actor, int bytes) {
    actor.name = (actor.name.startsWith("a") ? "b" : "a").repeat(bytes);
  }

  static PlayerState named(String name) {
    PlayerState actor = new PlayerState();
    actor.name = name;
    return actor;
  }

  void stopServing() {
    inspector.close();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    if (!ticks.cancel(false)) {
      ticks.get();
    }
    thread.submit(network::close).get();
    thread.shutdown();
  }

  private void step(int count, Runnable eachTick) {
    for (int tick = 0; tick < count; tick++) {
      eachTick.run();
      network.advance(Duration.ofSeconds(1).dividedBy(TICKS_A_SECOND));
      network.tick();
    }
  }

  private Connection join(int client, String name) {
    Connection connection = network.connectionTo(network.client(client));
    PlayerState player = named(name);
    server.spawn(player);
    server.setOwner(player, connection);
    return connection;
  }
}
