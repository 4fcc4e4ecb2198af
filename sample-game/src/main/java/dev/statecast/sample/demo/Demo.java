package dev.statecast.sample.demo;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.client.Crowd;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.server.Host;
import dev.statecast.sample.server.Saves;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A server and its bots, linked by a real transport and played by one loop. */
public final class Demo implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Host host;
  private final String address;
  private final Crowd crowd;
  private final Pace pace;

  public Demo(GameData data, String uri, NetworkConditions network, Duration frameTime) {
    host = new Host(data, Saves.none(), /* seed= */ 1);
    address = host.world().listen(uri);
    crowd = new Crowd(data, address, network);
    pace = new Pace(frameTime);
  }

  public String address() {
    return address;
  }

  public void playWhile(int bots, BooleanSupplier wanted) {
    crowd.growTo(bots);
    while (wanted.getAsBoolean()) {
      host.frameDespiteFaults();
      crowd.frame();
      pace.awaitFrame();
    }
  }

  /** Plays, with the last bot joining half way, and then compares each bot with the server. */
  public Report playAndCompare(int bots, int frames) {
    // A check must not pass over what a server would only log.
    host.world()
        .onError(
            (client, error) -> {
              throw error;
            });
    crowd.growTo(bots - 1);
    tickUntil(() -> crowd.clients().stream().allMatch(Demo::hasDialled));
    for (int frame = 0; frame < frames; frame++) {
      crowd.growTo(frame < frames / 2 ? bots - 1 : bots);
      host.frame();
      crowd.frame();
      pace.awaitFrame();
    }
    long bytes = crowd.clients().get(0).connection().bytesReceived();
    long steps = crowd.clients().stream().mapToLong(bot -> bot.simulation().steps()).sum();
    long corrections =
        crowd.clients().stream().mapToLong(bot -> bot.simulation().corrections()).sum();
    // What is on its way or waits for an interval arrives, and no bot is ahead any more.
    host.pause();
    tickUntil(() -> crowd.clients().stream().allMatch(Demo::hasDialled));
    if (crowd.clients().stream().allMatch(bot -> bot.scene().isPresent())) {
      tickUntil(() -> differences().isEmpty());
    }
    return new Report(
        bots,
        host.world().all(Character.class).size(),
        host.world().all(Object.class).size(),
        crowd.clients().stream().mapToInt(bot -> bot.world().all(Object.class).size()).sum(),
        frames,
        bytes / frames,
        steps,
        corrections,
        differences());
  }

  @Override
  public void close() {
    crowd.close();
    host.close();
  }

  private static boolean hasDialled(GameClient bot) {
    return bot.scene().isPresent() || bot.connection().state() == Connection.State.CLOSED;
  }

  private List<String> differences() {
    return crowd.clients().stream()
        .flatMap(bot -> Comparison.differences(host.world(), bot).stream())
        .toList();
  }

  /** Gives up after a while, and leaves it to the comparison to say what is missing. */
  private void tickUntil(BooleanSupplier done) {
    long start = System.nanoTime();
    while (!done.getAsBoolean() && System.nanoTime() - start < PATIENCE.toNanos()) {
      host.world().tick();
      crowd.clients().forEach(bot -> bot.world().tick());
      pace.awaitFrame();
    }
  }
}
