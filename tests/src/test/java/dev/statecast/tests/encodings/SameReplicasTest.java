package dev.statecast.tests.encodings;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.random.RandomGame;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** One random game is played in each encoding, and their clients never differ. */
class SameReplicasTest {
  @Seeds(6)
  void afterEveryTick(int seed) {
    try (Game packed = new Game(seed, /* packs= */ true);
        Game protobuf = new Game(seed, /* packs= */ false)) {
      for (int tick = 0; tick < 40; tick++) {
        packed.play(1);
        protobuf.play(1);

        assertThat(packed.updates).isEqualTo(protobuf.updates);
        for (int i = 0; i < packed.network.clients().size(); i++) {
          assertWithMessage("client %s in tick %s", i, tick)
              .that(PackedUnit.contents(packed.network.client(i)))
              .isEqualTo(PackedUnit.contents(protobuf.network.client(i)));
        }
      }
      packed.settle();
      assertThat(packed.bytesToFirstClient()).isLessThan(protobuf.bytesToFirstClient());
    }
  }

  /** Its clients own units, stall, join late, and follow a channel at an interval. */
  private static final class Game extends RandomGame {
    final Set<String> updates = new TreeSet<>();

    private final World server;
    private final Channel zone;
    private final List<PackedUnit> units = new ArrayList<>();
    private int frame;

    Game(int seed, boolean packs) {
      // One unread frame fills a link, whatever its size.
      super(
          seed,
          new TestNetwork(
              GameSchema.get(),
              WorldOptions.defaults()
                  .withPackedEncoding(packs)
                  .withLimits(Limits.defaults().withMaxQueuedBytes(1))),
          Duration.ZERO);
      server = network.server();
      zone = server.channel("zone");
      server.onConnection(connection -> zone.subscribe(connection, random.nextInt(2) * 100));
      for (int i = seed == 0 ? 320 : 40; i > 0; i--) {
        spawn();
      }
    }

    @Override
    protected void move() {
      int tick = frame++;
      if (tick % 12 == 0) {
        World client = network.addClient();
        client.onUpdate(PackedUnit.class, unit -> updates.add(tick + ":" + client.netId(unit)));
      }
      // Many units change alike, so that runs are of every length.
      for (int i = random.nextInt(4); i > 0; i--) {
        int property = random.nextInt(PackedUnit.PROPERTIES);
        int odds = 1 + random.nextInt(4);
        for (PackedUnit unit : units) {
          if (random.nextInt(odds) == 0) {
            unit.change(property, random, units);
          }
        }
      }
      server.despawn(units.remove(random.nextInt(units.size())));
      spawn();
      List<Connection> connections = server.connections();
      for (int i = 0; i < 3 && !connections.isEmpty(); i++) {
        server.setOwner(pick(units), pick(connections));
      }
      World client = pick(network.clients());
      if (random.nextInt(4) == 0 && client != network.client(0)) {
        disturb(client, Fault.STALL);
      } else {
        network.resume(client);
      }
      updates.clear();
    }

    long bytesToFirstClient() {
      return network.connectionTo(network.client(0)).bytesSent();
    }

    private void spawn() {
      PackedUnit unit = new PackedUnit();
      units.add(unit);
      for (int property = 0; property < PackedUnit.PROPERTIES; property++) {
        unit.change(property, random, units);
      }
      server.spawn(unit, random.nextInt(8) == 0 ? zone : server.global());
      if (random.nextInt(4) == 0) {
        zone.add(unit);
      }
    }
  }
}
