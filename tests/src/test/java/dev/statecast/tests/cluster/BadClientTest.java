package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a client can put in a greeting or a call hurts nobody else. */
class BadClientTest {
  private static final long RESULT = 2;
  private static final long NOTE = 9;
  private static final long SKIP = 23;
  private static final int CALLS = 3;
  private static final int SERIAL = 7;
  private static final int PREVIOUS = 8;

  private final ThreeServers three =
      new ThreeServers(
          WorldOptions.defaults()
              .withLimits(
                  Limits.defaults().withMaxConnections(6).withMaxHeldBytesPerClient(250_000)));
  private final TestNetwork network = three.network;
  private final World west = three.server(1);
  private final World east = three.server(3);

  @AfterEach
  void close() {
    three.close();
  }

  @Test
  void callsThatWaitForEverDoNotBlockThoseOfOthers() throws IOException {
    World bad = three.addClient(1, 80);
    int id = east.netId(three.spawn(3, 5, 50));
    World good = three.addClient(1, 80);
    UnknownFieldSet ask =
        recordCall(
            () -> assertThat(RoverRpc.askSteps(bad, bad.find(id, Rover.class)).isDone()).isFalse(),
            3);
    UnknownFieldSet honest =
        recordCall(
            () ->
                assertThat(RoverRpc.askSteps(good, good.find(id, Rover.class)).isDone()).isFalse(),
            3);
    // A client that has sent west no frame would not take the acknowledgement of a forged one.
    west.on(Rover.Radio.class, (from, radio) -> {});
    List.of(bad, good).forEach(client -> client.sendToServer(new Rover.Radio("")));
    network.settle();
    network.inject(bad, west, frameOfEarlyCalls(ask, 1024));
    three.run(100);

    List<byte[]> answers = network.record(good);
    network.inject(good, west, frame(List.of(numbered(honest, 5, 0))));
    three.run(100);

    assertThat(kindsOfCalls(answers)).containsExactly(RESULT);
  }

  @Test
  void aClientsWaitingCallsHoldNoMoreThanItsLimit() throws IOException {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(1, -50, 50);
    west.setOwner(rover, network.connection(west, client));
    network.settle();
    Rover replica = client.find(west.netId(rover), Rover.class);
    UnknownFieldSet rename =
        recordCall(() -> RoverRpc.rename(client, replica, "x".repeat(60_000)), 1);
    rover.name = "";

    network.inject(client, west, frame(List.of(numbered(rename, 11, 10))));
    three.run(20);
    assertThat(rover.name).isEmpty();
    network.inject(client, west, frame(List.of(numbered(rename, 12, 11))));
    three.run(20);

    assertThat(rover.name).isNotEmpty();
  }

  @Test
  void notesThatWaitOnAnotherServerCountAsTheirClients() {
    Limits limits = Limits.defaults().withMaxHeldBytes(200_000);
    try (var small = new ThreeServers(WorldOptions.defaults().withLimits(limits))) {
      World good = small.addClient(3, 80);
      World bad = small.addClient(1, 80);
      Rover rover = small.spawn(3, 5, 50);
      int id = small.server(3).netId(rover);
      small.server(3).setOwner(rover, small.network.connection(small.server(3), good));
      small.server(1).on(Rover.Radio.class, (from, radio) -> {});
      bad.sendToServer(new Rover.Radio(""));
      small.network.settle();
      UnknownFieldSet skip =
          UnknownFieldSet.newBuilder()
              .addField(1, Field.newBuilder().addVarint(NOTE).build())
              .addField(2, Field.newBuilder().addVarint(SKIP).build())
              .addField(3, Field.newBuilder().addVarint(id).build())
              .build();

      small.network.inject(bad, small.server(1), frameOfEarlyCalls(skip, 500));
      small.run(100);
      RoverRpc.order(good, good.find(id, Rover.class), 1);
      small.run(100);

      assertThat(rover.orders).containsExactly(1);
    }
  }

  @Test
  void aCallThatWaitsInVainRunsAfterTheTimeoutWithThoseBehindIt() throws IOException {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(1, -50, 50);
    west.setOwner(rover, network.connection(west, client));
    network.settle();
    Rover replica = client.find(west.netId(rover), Rover.class);
    UnknownFieldSet order = recordCall(() -> RoverRpc.order(client, replica, 1), 1);

    network.inject(client, west, frameOfEarlyCalls(order, 3));
    three.run(34_900);
    assertThat(rover.orders).hasSize(1);
    three.run(200);

    assertThat(rover.orders).hasSize(4);
  }

  @Test
  void aClientCannotTakeTheIdOfOneThatLoggedInElsewhere() {
    World victim = three.addClient(1, 0);
    World thief =
        network.addWorld(
            "thief",
            GameSchema.get(),
            WorldOptions.defaults().withConnectionId(victim.connectionId()));

    Connection connection = thief.connect(three.addresses().get(3));
    three.run(100);

    assertThat(connection.closeReason()).contains("already in use");
  }

  @Test
  void aServerThatIsFullOfClientsStillTakesItsSiblingBack() {
    three.kill(3);
    three.run(ThreeServers.PAST_GRACE);
    for (int i = 0; i < 8; i++) {
      three.addClient(1);
      three.run(100);
    }
    assertThat(west.connections()).hasSize(5);

    three.replace(3);

    assertThat(three.cluster(1).servers()).hasSize(2);
  }

  @Test
  void aClientIsClosedForEachOfTheServersNotes() {
    Random random = new Random(8);
    for (int number = 0; number <= 40; number++) {
      World client = three.addClient(1, 0);
      Connection connection = network.connection(west, client);
      byte[] values = new byte[random.nextInt(40)];
      random.nextBytes(values);
      UnknownFieldSet note =
          UnknownFieldSet.newBuilder()
              .addField(1, Field.newBuilder().addVarint(NOTE).build())
              .addField(2, Field.newBuilder().addVarint(number).build())
              .addField(
                  5, Field.newBuilder().addLengthDelimited(ByteString.copyFrom(values)).build())
              .build();

      network.inject(client, west, frame(List.of(note.toByteString())));
      west.tick();

      boolean isOpenToClientsOrUnknown = number == 2 || number >= 23;
      assertThat(String.valueOf(connection.closeReason()))
          .contains(isOpenToClientsOrUnknown ? "null" : "only a server of the cluster");
      client.close();
      three.run(20);
    }
    assertThat(three.cluster(1).servers()).hasSize(2);
  }

  private UnknownFieldSet recordCall(Runnable call, int server) throws IOException {
    List<byte[]> heard = network.record(three.server(server));
    call.run();
    network.settle();
    for (byte[] message : heard) {
      for (ByteString bytes : callsOf(message)) {
        UnknownFieldSet fields = UnknownFieldSet.parseFrom(bytes);
        if (fields.hasField(SERIAL)) {
          return fields;
        }
      }
    }
    throw new AssertionError("the call was not sent");
  }

  private static List<Long> kindsOfCalls(List<byte[]> messages) throws IOException {
    List<Long> kinds = new ArrayList<>();
    for (byte[] message : messages) {
      for (ByteString bytes : callsOf(message)) {
        kinds.addAll(UnknownFieldSet.parseFrom(bytes).getField(1).getVarintList());
      }
    }
    return kinds;
  }

  private static List<ByteString> callsOf(byte[] frame) throws IOException {
    return UnknownFieldSet.parseFrom(frame).getField(CALLS).getLengthDelimitedList();
  }

  /** Calls in a row, the first of which names one that was never sent. */
  private static byte[] frameOfEarlyCalls(UnknownFieldSet call, int count) {
    return frame(
        IntStream.range(100, 100 + count).mapToObj(i -> numbered(call, i + 1, i)).toList());
  }

  private static ByteString numbered(UnknownFieldSet call, long serial, long previous) {
    return call.toBuilder()
        .addField(SERIAL, Field.newBuilder().addVarint(serial).build())
        .addField(PREVIOUS, Field.newBuilder().addVarint(previous).build())
        .build()
        .toByteString();
  }

  private static byte[] frame(List<ByteString> calls) {
    Field.Builder field = Field.newBuilder();
    calls.forEach(field::addLengthDelimited);
    return UnknownFieldSet.newBuilder()
        .addField(1, Field.newBuilder().addVarint(1).build())
        .addField(CALLS, field.build())
        .build()
        .toByteArray();
  }
}
