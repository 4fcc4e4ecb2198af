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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One actor goes from hand to hand over a bad network. {@code -Dloans.seeds=N} tries more. */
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

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("loans.seeds", 10));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noWriteReferenceOrCallIsLost(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean handsBackUnasked = seed % 2 == 1;
    try (TestNetwork network =
        new TestNetwork(
            GameSchema.get(), WorldOptions.defaults().withResumeGrace(Duration.ofMinutes(1)))) {
      World server = network.server();
      List<World> worlds = List.of(server, network.addClient(), network.addClient());
      World caller = network.addClient();
      Ledger ledger = new Ledger();
      NetUnit unseen = new NetUnit();
      ledger.unseen = unseen;
      server.spawn(unseen, server.channel("nobody's"));
      int id = server.spawn(ledger);
      network.settle();
      network.setDatagrams(random.nextBoolean());
      network.setConditions(
          NetworkConditions.perfect()
              .withSeed(seed)
              .withLoss(0.2)
              .withReordering(0.2)
              .withDuplication(0.2)
              .withDelay(Duration.ofMillis(random.nextInt(100))));
      List<Integer> written = new ArrayList<>();
      List<Integer> called = new ArrayList<>();
      for (int frame = 0; frame < 200; frame++) {
        List<World> writers =
            worlds.stream().filter(world -> world.isMine(world.find(id, Ledger.class))).toList();
        assertThat(writers.size()).isAtMost(1);
        for (World writer : writers) {
          Ledger copy = writer.find(id, Ledger.class);
          assertThat(copy.written).isEqualTo(written);
          int place = random.nextInt(written.size() + 1);
          written.add(place, frame);
          copy.written.add(place, frame);
          if (writer == server && random.nextInt(3) == 0) {
            replaceLatest(server, ledger);
            server.handOver(ledger, network.connectionTo(worlds.get(1 + random.nextInt(2))));
          } else if (writer != server && handsBackUnasked && random.nextInt(5) == 0) {
            writer.handOver(copy, network.connection(writer, server));
          }
        }
        if (random.nextInt(10) == 0) {
          server.recall(ledger);
        }
        if (random.nextInt(3) == 0) {
          called.add(frame);
          NetLedgerRpc.call(caller, caller.find(id, Ledger.class), frame);
        }
        if (random.nextInt(40) == 0) {
          network.cut(network.client(random.nextInt(3)));
        }
        network.advance(LossyFixture.FRAME);
        network.tick();
      }
      network.settle();
      network.assertConverged();
      server.recall(ledger);
      network.settle();
      network.assertConverged();

      assertThat(ledger.written).isEqualTo(written);
      assertThat(ledger.unseen).isSameInstanceAs(unseen);
      assertThat(server.all(NetUnit.class)).containsExactly(unseen, ledger.latest);
      assertThat(ledger.called).isEqualTo(called);
      assertThat(worlds.stream().mapToLong(World::droppedCalls).sum()).isEqualTo(0);
    }
  }

  private static void replaceLatest(World server, Ledger ledger) {
    if (ledger.latest != null) {
      server.despawn(ledger.latest);
    }
    ledger.latest = new NetUnit();
    server.spawn(ledger.latest);
  }
}
