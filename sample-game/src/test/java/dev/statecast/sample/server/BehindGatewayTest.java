package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.GameData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The small world on two servers behind a running channeld, as fast as the machine allows. */
@EnabledIfSystemProperty(
    named = "channeld",
    matches = ".+,.+",
    disabledReason = "needs -Dchanneld=SERVERS_URI,CLIENTS_URI; see docs/guides/gateway.md")
class BehindGatewayTest {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final List<Host> hosts = new ArrayList<>();
  private final List<GameClient> bots = new ArrayList<>();

  @AfterEach
  void close() {
    bots.forEach(GameClient::close);
    hosts.forEach(Host::close);
  }

  @Test
  void botsCrossTenThousandTimes() {
    String[] ports = System.getProperty("channeld").split(",", -1);
    String name = "#" + UUID.randomUUID();
    List<String> addresses = List.of(ports[0] + name + "-west", ports[0] + name + "-east");
    GameData data = DataFile.read(Game.SMALL_WORLD);
    for (int part = 1; part <= 2; part++) {
      hosts.add(Host.ofPart(part, addresses, "a secret for the test", data, Saves.none(), part));
    }
    for (int i = 0; i < 40; i++) {
      bots.add(
          new GameClient(new World(GameSchema.get()), data, ports[1] + name + "-west", "Bot" + i));
    }
    playUntil(() -> bots.stream().allMatch(bot -> bot.scene().isPresent()));
    Commuters commuters = new Commuters(hosts.stream().map(Host::world).toList(), bots, 96);

    playUntil(
        () -> {
          commuters.step();
          return commuters.crossings() >= 10_000;
        });

    playUntil(commuters::areAllOnAServer);
    commuters.assertNoneLostOrDoubled();
  }

  private void playUntil(BooleanSupplier done) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!done.getAsBoolean()) {
      assertWithMessage("in time").that(System.nanoTime()).isLessThan(deadline);
      hosts.forEach(Host::frame);
      for (GameClient bot : bots) {
        bot.world().tick();
        assertThat(bot.connection().closeReason()).isNull();
      }
      LockSupport.parkNanos(5_000_000);
    }
  }
}
