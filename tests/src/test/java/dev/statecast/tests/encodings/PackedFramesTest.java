package dev.statecast.tests.encodings;

import static com.google.common.truth.Truth.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackedFramesTest {
  private static final int UPDATES = 2;
  private static final int DATA = 6;
  private static final int PACKED_DATA = 15;

  private final List<PackedUnit> units = new ArrayList<>();
  private TestNetwork network = new TestNetwork(GameSchema.get());

  @AfterEach
  void close() {
    network.close();
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true"})
  void bothSidesMustAllowIt(boolean serverPacks, boolean clientPacks) throws IOException {
    network.close();
    network = new TestNetwork(GameSchema.get(), options(serverPacks));
    World client = network.addClient(GameSchema.get(), options(clientPacks));
    network.settle();
    List<byte[]> frames = network.record(client);
    spawn(1);

    assertThat(update(frames.get(0)).hasField(PACKED_DATA)).isEqualTo(serverPacks && clientPacks);
    assertThat(update(frames.get(0)).hasField(DATA)).isEqualTo(!serverPacks || !clientPacks);
    network.assertConverged();
  }

  @Test
  void packedBytesThatWereNotAgreedOnCloseTheConnection() {
    List<byte[]> frames = network.record(network.addClient());
    World plain = network.addClient(GameSchema.get(), options(false));
    spawn(1);
    Connection connection = plain.connections().get(0);
    units.get(0).number++;
    network.tick();
    network.inject(network.server(), plain, withTick(frames.get(frames.size() - 1), 1_000_000));
    plain.tick();

    assertThat(connection.closeReason()).contains("did not agree on the packed encoding");
  }

  @Test
  void aThousandMoversTakeTheBitsThatTheirValuesNeed() {
    World client = network.addClient();
    spawn(1000);
    List<byte[]> frames = network.record(client);
    Random random = new Random(1);
    units.forEach(unit -> unit.x = random.nextFloat(1000));
    network.tick();
    units.forEach(unit -> unit.exact = random.nextFloat(-1000, 1000));
    network.tick();

    // A bit for each NetId, and 17 bits for 100,000 steps.
    assertThat(frames.get(0).length).isLessThan(1000 * (1 + 17) / 8 + 100);
    assertThat(frames.get(1).length).isLessThan(1000 * (1 + 32) / 8 + 100);
    network.assertConverged();
  }

  /** The lengths around the runs are right, so it is their reader that must notice. */
  @Test
  void runsThatAreCutOrSpoiltCloseOneConnectionAndChangeNoReplica() throws IOException {
    World bystander = network.addClient();
    spawn(9);
    List<byte[]> frames = network.record(bystander);
    Random random = new Random(1);
    for (PackedUnit unit : units) {
      for (int property = 0; property < PackedUnit.PROPERTIES; property++) {
        unit.change(property, random, units);
      }
    }
    network.tick();
    byte[] frame = withTick(frames.get(0), 1_000_000);
    for (PackedUnit unit : units) {
      unit.number++;
      unit.flag = !unit.flag;
    }
    int refused = 0;
    for (int i = 0; i < 200; i++) {
      boolean cuts = i % 4 == 0;
      refused +=
          isRefused(spoil(frame, runs -> cuts ? cut(runs, random) : flip(runs, random))) ? 1 : 0;
    }

    assertThat(refused).isGreaterThan(80);
    assertThat(isRefused(frame)).isFalse();
    network.settle();
    assertThat(network.server().connections()).containsExactly(network.connectionTo(bystander));
    network.assertConverged();
  }

  private boolean isRefused(byte[] frame) {
    try (World victim = network.addClient()) {
      network.settle();
      Connection connection = victim.connections().get(0);
      Map<Integer, String> before = PackedUnit.contents(victim);
      Map<Integer, String> atTheEnd = new TreeMap<>();
      victim.onWarning(warning -> {});
      victim.onDisconnection(closed -> atTheEnd.putAll(PackedUnit.contents(victim)));
      network.inject(network.server(), victim, frame);
      victim.tick();
      if (connection.closeReason() == null) {
        return false;
      }
      assertThat(connection.closeReason()).startsWith("bad input: ");
      assertThat(atTheEnd).isEqualTo(before);
      return true;
    }
  }

  private void spawn(int count) {
    for (int i = 0; i < count; i++) {
      units.add(new PackedUnit());
      network.server().spawn(units.get(i));
    }
    network.settle();
  }

  private static WorldOptions options(boolean packs) {
    return WorldOptions.defaults().withPackedEncoding(packs);
  }

  private static ByteString cut(ByteString runs, Random random) {
    return runs.substring(0, random.nextInt(runs.size()));
  }

  private static ByteString flip(ByteString runs, Random random) {
    byte[] bytes = runs.toByteArray();
    for (int i = 0; i < 3; i++) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    return ByteString.copyFrom(bytes);
  }

  /** The last value of a field counts. */
  private static byte[] withTick(byte[] frame, long tick) {
    UnknownFieldSet.Field value = UnknownFieldSet.Field.newBuilder().addVarint(tick).build();
    ByteString field = UnknownFieldSet.newBuilder().addField(1, value).build().toByteString();
    return ByteString.copyFrom(frame).concat(field).toByteArray();
  }

  private static byte[] spoil(byte[] frame, UnaryOperator<ByteString> edit) throws IOException {
    UnknownFieldSet update = update(frame);
    ByteString spoilt = replace(update, PACKED_DATA, edit.apply(only(update, PACKED_DATA)));
    return replace(UnknownFieldSet.parseFrom(frame), UPDATES, spoilt).toByteArray();
  }

  private static UnknownFieldSet update(byte[] frame) throws IOException {
    return UnknownFieldSet.parseFrom(only(UnknownFieldSet.parseFrom(frame), UPDATES));
  }

  private static ByteString only(UnknownFieldSet message, int number) {
    return message.getField(number).getLengthDelimitedList().get(0);
  }

  private static ByteString replace(UnknownFieldSet message, int number, ByteString value) {
    UnknownFieldSet.Field field =
        UnknownFieldSet.Field.newBuilder().addLengthDelimited(value).build();
    return message.toBuilder().clearField(number).addField(number, field).build().toByteString();
  }
}
