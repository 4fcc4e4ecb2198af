package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.random.RandomGame;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One actor goes from hand to hand over a bad network. */
class LoansTest {
  @Replicated(name = "NetLedger")
  static class Ledger {
    @ReplicatedProperty final List<Integer> written = new ArrayList<>();
    @ReplicatedProperty final List<Integer> called = new ArrayList<>();
    @ReplicatedProperty NetUnit unseen;
    @ReplicatedProperty NetUnit latest;

    @Rpc(value = To.AUTHORITY, anyone = true)
    void call(int number) {
      called.add(number);
    }
  }

  @Seeds(10)
  void noWriteReferenceOrCallIsLost(int seed) {
    try (Game game = new Game(seed)) {
      game.play(200);
      game.settle();
      game.server.recall(game.ledger);
      game.settle();

      assertThat(game.ledger.written).isEqualTo(game.written);
      assertThat(game.ledger.unseen).isSameInstanceAs(game.unseen);
      assertThat(game.server.all(NetUnit.class)).containsExactly(game.unseen, game.ledger.latest);
      assertThat(game.ledger.called).isEqualTo(game.called);
      assertThat(game.worlds.stream().mapToLong(World::droppedCalls).sum()).isEqualTo(0);
    }
  }

  private static final class Game extends RandomGame {
    private static final WorldOptions RESUMING =
        WorldOptions.defaults().withResumeGrace(Duration.ofMinutes(1));

    final World server = network.server();
    final List<World> worlds = List.of(server, network.addClient(), network.addClient());
    final Ledger ledger = new Ledger();
    final NetUnit unseen = new NetUnit();
    final List<Integer> written = new ArrayList<>();
    final List<Integer> called = new ArrayList<>();

    private final World caller = network.addClient();
    private final boolean handsBackUnasked;
    private final int id;
    private int frame;

    Game(int seed) {
      super(seed, new TestNetwork(GameSchema.get(), RESUMING), LossyFixture.FRAME);
      handsBackUnasked = seed % 2 == 1;
      ledger.unseen = unseen;
      server.spawn(unseen, server.channel("nobody's"));
      id = server.spawn(ledger);
      network.settle();
      network.setDatagrams(random.nextBoolean());
      network.setConditions(
          NetworkConditions.perfect()
              .withSeed(seed)
              .withLoss(0.2)
              .withReordering(0.2)
              .withDuplication(0.2)
              .withDelay(Duration.ofMillis(random.nextInt(100))));
    }

    @Override
    protected void move() {
      frame++;
      List<World> writers =
          worlds.stream().filter(world -> world.isMine(world.find(id, Ledger.class))).toList();
      assertThat(writers.size()).isAtMost(1);
      writers.forEach(this::write);
      if (random.nextInt(10) == 0) {
        server.recall(ledger);
      }
      if (random.nextInt(3) == 0) {
        called.add(frame);
        NetLedgerRpc.call(caller, caller.find(id, Ledger.class), frame);
      }
      if (random.nextInt(40) == 0) {
        disturb(pick(network.clients()), Fault.CUT);
      }
    }

    private void write(World writer) {
      Ledger copy = writer.find(id, Ledger.class);
      assertThat(copy.written).isEqualTo(written);
      int place = random.nextInt(written.size() + 1);
      written.add(place, frame);
      copy.written.add(place, frame);
      if (writer == server && random.nextInt(3) == 0) {
        replaceLatest();
        server.handOver(ledger, network.connectionTo(worlds.get(1 + random.nextInt(2))));
      } else if (writer != server && handsBackUnasked && random.nextInt(5) == 0) {
        writer.handOver(copy, network.connection(writer, server));
      }
    }

    private void replaceLatest() {
      if (ledger.latest != null) {
        server.despawn(ledger.latest);
      }
      ledger.latest = new NetUnit();
      server.spawn(ledger.latest);
    }
  }
}
