package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameChannelData;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bytes that protobuf-java reads as one message mean the same here, however they are laid out. */
class ProtobufRulesTest {
  enum Grain {
    WHEAT,
    RYE
  }

  sealed interface Cargo {}

  record Sacks(int count, List<Grain> grains) implements Cargo {}

  record Crate(Short nails, Cargo inside, double weight) implements Cargo {}

  record Berth(int x, List<Long> depths) {}

  @Replicated
  static class WireShip {
    @ReplicatedProperty int crew;
    @ReplicatedProperty byte masts;
    @ReplicatedProperty char flag;
    @ReplicatedProperty boolean moored;
    @ReplicatedProperty float speed;
    @ReplicatedProperty String name;
    @ReplicatedProperty byte[] log;
    @ReplicatedProperty Grain ration;
    @ReplicatedProperty Cargo cargo;
    @ReplicatedProperty float[] soundings;
    @ReplicatedProperty Optional<Berth> berth;
    @ReplicatedProperty List<List<String>> watches;
    @ReplicatedProperty Set<Berth> visited;
    @ReplicatedProperty Map<String, Integer> prices;
    @ReplicatedProperty Map<Berth, Cargo> orders;
    @ReplicatedProperty WireShip escort;
  }

  @Replicated(netId = 4801)
  static class WireHarbour {
    @ReplicatedProperty List<Integer> tides;
    @ReplicatedProperty Map<Grain, Cargo> stores;
  }

  @ReplicatedEvent
  record WireHail(String text, List<Integer> flags, Cargo offer) {}

  private static final FileDescriptor FILE = describe();

  @Test
  void channelData() throws InvalidProtocolBufferException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      byte[] held = randomData(random).toByteArray();
      byte[] plain = randomData(random).toByteArray();
      byte[] scrambled = scramble("GameChannelData", plain, random);

      assertWithMessage("seed %s", seed)
          .that(merged(held, scrambled).toString())
          .isEqualTo(merged(held, plain).toString());
    }
  }

  @Test
  void framesAndCalls() throws InvalidProtocolBufferException {
    for (int seed = 0; seed < 10; seed++) {
      List<String> plain = replay(seed, /* scrambles= */ false);
      assertThat(plain.size()).isGreaterThan(10);
      assertWithMessage("seed %s", seed).that(replay(seed, /* scrambles= */ true)).isEqualTo(plain);
    }
  }

  @Test
  void theLastEntryWithANetIdReplacesAnEarlierOne() throws InvalidProtocolBufferException {
    GameChannelData first = new GameChannelData();
    GameChannelData last = new GameChannelData();
    first.getWireShipStates().put(7, new WireShipState().setCrew(3));
    last.getWireShipStates().put(7, new WireShipState().setName("Argo"));
    ByteString both =
        ByteString.copyFrom(first.toByteArray()).concat(ByteString.copyFrom(last.toByteArray()));

    assertThat(merged(new byte[0], both.toByteArray())).isEqualTo(last);
  }

  @ParameterizedTest
  @CsvSource({
    "a306, cut short",
    "a406, has not begun",
    "a306ac06, has not begun",
    "0a02088a0a0101, cut short"
  })
  void whatProtobufJavaRefusesIsRefused(String hex, String problem) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    Descriptor type = FILE.findMessageTypeByName("WireShipState");

    assertThrows(InvalidProtocolBufferException.class, () -> DynamicMessage.parseFrom(type, bytes));
    assertThat(
            assertThrows(
                InvalidProtocolBufferException.class, () -> new WireShipState().mergeFrom(bytes)))
        .hasMessageThat()
        .contains(problem);
  }

  @Test
  void groupsThatNestWithoutEndAreRefused() {
    byte[] bytes = HexFormat.of().parseHex("a306".repeat(100_000));

    assertThat(
            assertThrows(
                InvalidProtocolBufferException.class, () -> new WireShipState().mergeFrom(bytes)))
        .hasMessageThat()
        .contains("deeper than 100");
  }

  /** What a client makes of the frames that a twin of its server has sent. */
  private static List<String> replay(int seed, boolean scrambles)
      throws InvalidProtocolBufferException {
    WorldOptions protobuf = WorldOptions.defaults().withPackedEncoding(false);
    try (TestNetwork source = new TestNetwork(GameSchema.get(), protobuf);
        TestNetwork target = new TestNetwork(GameSchema.get(), protobuf)) {
      source.addClient().on(WireHail.class, (from, hail) -> {});
      World client = target.addClient();
      source.settle();
      target.settle();
      List<byte[]> frames = source.record(source.client(0));
      play(source, new Random(seed));
      List<String> seen = new ArrayList<>();
      client.on(WireHail.class, (from, hail) -> seen.add(hail.toString()));
      client.onWarning(unknownField -> {});
      Portrait portrait = Portrait.ofReplicas(client::netId);
      Random random = new Random(seed);
      for (byte[] frame : frames) {
        target.inject(target.server(), client, scrambles ? scrambleFrame(frame, random) : frame);
        client.tick();
        for (Object actor : client.all(Object.class)) {
          JavaType.of(actor.getClass())
              .slots()
              .forEach(slot -> seen.add(portrait.of(slot.type(), slot.get(actor))));
        }
      }
      return seen;
    }
  }

  private static void play(TestNetwork network, Random random) {
    List<Object> actors = List.of(new WireShip(), new WireShip(), new WireHarbour());
    actors.forEach(network.server()::spawn);
    RandomEdits edits = new RandomEdits(random, actors);
    RandomValues values = new RandomValues(random, actors);
    for (int tick = 0; tick < 10; tick++) {
      for (int i = 0; i < 30; i++) {
        edits.editOneProperty(actors.get(random.nextInt(actors.size())));
      }
      Object hail = values.any(JavaType.of(WireHail.class), 0);
      if (hail != null) {
        network.server().sendToAll(hail);
      }
      network.tick();
    }
  }

  private static byte[] scrambleFrame(byte[] bytes, Random random)
      throws InvalidProtocolBufferException {
    Descriptor type = FILE.findMessageTypeByName("Frame");
    DynamicMessage.Builder frame = DynamicMessage.parseFrom(type, bytes).toBuilder();
    FieldDescriptor calls = type.findFieldByName("calls");
    FieldDescriptor values = calls.getMessageType().findFieldByName("values");
    for (int i = 0; i < frame.getRepeatedFieldCount(calls); i++) {
      Message call = (Message) frame.getRepeatedField(calls, i);
      byte[] plain = ((ByteString) call.getField(values)).toByteArray();
      ByteString scrambled = ByteString.copyFrom(scramble("WireHailEvent", plain, random));
      frame.setRepeatedField(calls, i, call.toBuilder().setField(values, scrambled).build());
    }
    byte[] scrambled = scramble("Frame", frame.build().toByteArray(), random);
    // A message that starts so is a greeting.
    return scrambled[0] == 'S' ? scrambleFrame(bytes, random) : scrambled;
  }

  /** Other bytes, of which protobuf-java confirms that they are the same message. */
  private static byte[] scramble(String typeName, byte[] plain, Random random)
      throws InvalidProtocolBufferException {
    DynamicMessage message = DynamicMessage.parseFrom(FILE.findMessageTypeByName(typeName), plain);
    byte[] scrambled = new ProtobufScrambler(random).scramble(message);
    assertThat(DiscardUnknownFieldsParser.wrap(message.getParserForType()).parseFrom(scrambled))
        .isEqualTo(message);
    return scrambled;
  }

  private static GameChannelData randomData(Random random) {
    RandomEdits edits = new RandomEdits(random, List.of());
    WireShip ship = new WireShip();
    WireHarbour harbour = new WireHarbour();
    for (int i = 0; i < 40; i++) {
      edits.editOneProperty(i % 8 == 0 ? harbour : ship);
    }
    WireShipState shipState = new WireShipState();
    WireHarbourState harbourState = new WireHarbourState();
    try (World world = new World(GameSchema.get())) {
      WireShipReplicator.get().fill(ship, shipState, world);
      WireHarbourReplicator.get().fill(harbour, harbourState, world);
    }
    GameChannelData data = new GameChannelData();
    data.getWireShipStates().put(-7, shipState.setEscort(random.nextInt()));
    data.setWireHarbourState(harbourState);
    return data;
  }

  private static GameChannelData merged(byte[] held, byte[] change)
      throws InvalidProtocolBufferException {
    GameChannelData data = new GameChannelData();
    data.mergeFrom(held);
    data.mergeFrom(change);
    return data;
  }

  private static FileDescriptor describe() {
    try {
      return FileDescriptor.buildFrom(
          FileDescriptorSet.parseFrom(GameSchema.get().descriptorSet()).getFile(0),
          new FileDescriptor[0]);
    } catch (InvalidProtocolBufferException | DescriptorValidationException e) {
      throw new AssertionError(e);
    }
  }
}
