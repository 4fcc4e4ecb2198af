package dev.statecast.tests.encodings;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.statecast.Connection;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What deltas save, and what a receiver makes of bad ones. */
class DeltasTest {
  record Reading(int first, int second) {
    @Override
    public int second() {
      if (second < 0) {
        throw new IllegalStateException("broken");
      }
      return second;
    }
  }

  @Replicated
  static class Gauge {
    @ReplicatedProperty Reading reading;
  }

  private static final int WALKERS = 1000;
  private static final int UPDATES = 2;
  private static final int DELTAS = 14;

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);
  private final Random random = new Random(1);
  private final List<Walker> walkers = new ArrayList<>();

  DeltasTest() {
    for (int i = 0; i < WALKERS; i++) {
      Walker walker = new Walker();
      walker.x = random.nextInt(100_000);
      walker.place.east = random.nextInt(100_000);
      walkers.add(walker);
      server.spawn(walker);
    }
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aRandomStepTakesTheBitsOfItsRange() {
    assertThat(bitsEach(walker -> walker.x += random.nextInt(1, 32) * 0.25f)).isWithin(0.3).of(6);
  }

  @Test
  void keepingAHeadingTakesOneBit() {
    assertThat(bitsEach(this::keepHeading)).isWithin(0.3).of(1);
  }

  @Test
  void soItDoesInAVector() {
    assertThat(bitsEach(walker -> walker.place.east += server.netId(walker) % 100 + 1))
        .isWithin(0.3)
        .of(1);
  }

  @Test
  void soItDoesWhenTheRowsAreInNoOrder() {
    Collections.shuffle(walkers, random);
    walkers.forEach(walker -> server.setDormant(walker, true));
    network.tick();
    walkers.forEach(walker -> server.setDormant(walker, false));

    assertThat(bitsEach(this::keepHeading)).isWithin(0.3).of(1);
  }

  @Test
  void soItDoesBehindAFilter() {
    network.connectionTo(client).setFilter(actor -> actor != walkers.get(0));

    assertThat(bitsEach(this::keepHeading)).isWithin(0.3).of(1);
  }

  @Test
  void soItDoesBesideAnActorThatIsLent() {
    World borrower = network.addClient();
    network.settle();
    Walker lent = walkers.remove(0);
    server.handOver(lent, network.connectionTo(borrower));
    network.settle();
    Walker borrowed = borrower.find(server.netId(lent), Walker.class);

    double bits =
        bitsEach(
            walker -> {
              keepHeading(walker);
              borrowed.score++;
            });

    assertThat(bits).isWithin(0.4).of(1);
  }

  @Test
  void aBudgetWithRoomForDeltasAloneGetsBackToThem() {
    // Under a third of what whole values would take.
    network.connectionTo(client).setBudget(15_000);
    List<Integer> updated = new ArrayList<>();
    Walker copy = client.find(server.netId(walkers.get(0)), Walker.class);
    for (int frame = 0; frame < 100; frame++) {
      if (frame == 10) {
        server.all(Walker.class).forEach(walker -> walker.word = "a burst");
      }
      walkers.forEach(this::keepHeading);
      network.advance(Duration.ofMillis(50));
      network.tick();
      if (frame >= 80 && copy.x == walkers.get(0).x) {
        updated.add(frame);
      }
    }

    assertThat(updated).hasSize(20);
  }

  @Test
  void aNewcomerSoonSharesTheBytesOfTheOthers() throws IOException {
    bitsEach(this::keepHeading);
    World newcomer = network.addClient();
    List<byte[]> early = network.record(client);
    List<byte[]> late = network.record(newcomer);

    bitsEach(this::keepHeading);

    assertThat(lastDeltas(late)).isEqualTo(lastDeltas(early));
  }

  @Test
  void aCopyThatFailedHalfWayLeavesNoWrongBase() {
    Gauge gauge = new Gauge();
    server.spawn(gauge);
    for (int value = 1; value <= 3; value++) {
      gauge.reading = new Reading(value, value);
      network.tick();
    }
    gauge.reading = new Reading(-50, -50);
    assertThrows(ReplicationException.class, network::tick);
    network.addClient();
    network.settle();

    gauge.reading = new Reading(8, 8);
    network.settle();

    for (World each : network.clients()) {
      assertThat(each.all(Gauge.class).get(0).reading).isEqualTo(new Reading(8, 8));
    }
  }

  @Test
  void aClientMayNotSendAny() throws IOException {
    List<byte[]> frames = network.record(client);
    bitsEach(this::keepHeading);
    Connection connection = network.connectionTo(client);

    network.inject(client, server, frameOf(lastDeltas(frames)));
    server.tick();

    assertThat(connection.closeReason()).contains("deltas come only from a server");
  }

  @Test
  void deltasThatAreCutOrSpoiltCloseTheConnectionOrAreRead() throws IOException {
    walkers.subList(30, WALKERS).forEach(server::despawn);
    walkers.subList(30, WALKERS).clear();
    int refused = 0;
    for (int round = 0; round < 200; round++) {
      try (World victim = network.addClient()) {
        List<byte[]> frames = network.record(victim);
        for (int tick = 0; tick < 6; tick++) {
          walkers.forEach(walker -> walker.step(random));
          network.tick();
        }
        byte[] deltas = lastDeltas(frames).toByteArray();
        deltas[random.nextInt(deltas.length)] ^= (byte) (1 + random.nextInt(255));
        int length = round % 4 == 0 ? random.nextInt(deltas.length) : deltas.length;
        Connection connection = victim.connections().get(0);
        victim.onWarning(warning -> {});

        network.inject(server, victim, frameOf(ByteString.copyFrom(deltas, 0, length)));
        victim.tick();

        if (connection.closeReason() != null) {
          assertThat(connection.closeReason()).startsWith("bad input: ");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  private void keepHeading(Walker walker) {
    walker.x += server.netId(walker) % 100 + 1;
  }

  /** What the last of several frames takes for each walker. */
  private double bitsEach(Consumer<Walker> move) {
    long before = 0;
    for (int frame = 0; frame < 8; frame++) {
      before = network.connectionTo(client).bytesSent();
      walkers.forEach(move);
      network.tick();
    }
    long bytes = network.connectionTo(client).bytesSent() - before;
    network.settle();
    network.assertConverged();
    return (double) bytes * Byte.SIZE / WALKERS;
  }

  private static ByteString lastDeltas(List<byte[]> frames) throws IOException {
    List<ByteString> all = new ArrayList<>();
    for (byte[] frame : frames) {
      for (ByteString update :
          frame[0] == 'S' ? List.<ByteString>of() : parts(ByteString.copyFrom(frame), UPDATES)) {
        all.addAll(parts(update, DELTAS));
      }
    }
    return all.get(all.size() - 1);
  }

  private static List<ByteString> parts(ByteString message, int number) throws IOException {
    return UnknownFieldSet.parseFrom(message).getField(number).getLengthDelimitedList();
  }

  /** A late frame with these deltas of the global channel. */
  private static byte[] frameOf(ByteString deltas) {
    return message(1_000_000, UPDATES, message(1, DELTAS, deltas)).toByteArray();
  }

  private static ByteString message(long first, int number, ByteString value) {
    return UnknownFieldSet.newBuilder()
        .addField(1, UnknownFieldSet.Field.newBuilder().addVarint(first).build())
        .addField(number, UnknownFieldSet.Field.newBuilder().addLengthDelimited(value).build())
        .build()
        .toByteString();
  }
}
