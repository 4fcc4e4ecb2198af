package dev.statecast.sample.web;

import dev.statecast.NetworkConditions;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Journal;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.server.Host;
import dev.statecast.sample.server.Saves;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The sample's server, its page and Bob's Java client, on real sockets and the real clock. */
final class LiveGame implements AfterEachCallback {
  private final GameData data = DataFile.read(Path.of("src/test/resources/small-world.yaml"));
  private final Host host = new Host(data, Saves.none(), /* seed= */ 1);
  private final String uri = host.world().listen("ws://127.0.0.1:0");
  private final PageServer page =
      new PageServer(
          Bundle.FOLDER,
          new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
          URI.create(uri).getPort());
  final GameClient bob = GameClient.over(NetworkConditions.perfect(), data, uri, "Bob");
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> frames =
      thread.scheduleWithFixedDelay(this::frame, 0, 50, TimeUnit.MILLISECONDS);

  String address() {
    return "http://127.0.0.1:" + page.port() + "/";
  }

  /** Runs on the game's thread. */
  <T> T call(Supplier<T> step) {
    return CompletableFuture.supplyAsync(step, thread).join();
  }

  void run(Runnable step) {
    CompletableFuture.runAsync(step, thread).join();
  }

  /** The server's own object. Only the game's thread may ask. */
  Optional<Character> hero(String name) {
    return host.world().all(Character.class).stream()
        .filter(hero -> hero.name.equals(name))
        .findAny();
  }

  boolean has(String name, Predicate<Character> condition) {
    return call(() -> hero(name).filter(condition).isPresent());
  }

  List<String> bobsJournal() {
    return call(() -> bob.journal().lines().stream().map(Journal.Line::text).toList());
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    if (!frames.cancel(false)) {
      frames.get();
    }
    run(bob::close);
    run(host::close);
    thread.shutdown();
    page.close();
  }

  private void frame() {
    host.frame();
    bob.world().tick();
  }
}
