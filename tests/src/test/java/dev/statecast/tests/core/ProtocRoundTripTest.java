package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.statecast.tests.random.Seeds;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The bytes are real protobuf, of the messages that {@code game.proto} declares. */
class ProtocRoundTripTest extends NetworkFixture {
  private static ProtocClasses protoc;
  private static Descriptor frameType;

  @BeforeAll
  static void runProtoc(@TempDir Path work) throws Exception {
    protoc =
        new ProtocClasses(
            work, CoreScalars.class, CoreActor.class, CorePawn.class, CoreSoldier.class);
    frameType = ProtocClasses.describeModule(work).findMessageTypeByName("Frame");
  }

  @AfterAll
  static void closeLoader() throws IOException {
    protoc.close();
  }

  @Seeds
  void protocReadsOurScalars(int seed) throws Exception {
    CoreScalars actor = new CoreScalars();
    Message.Builder expected = protoc.newBuilder("CoreScalarsState");
    Random random = new Random(seed);
    for (Field field : CoreScalars.fields()) {
      setOnBoth(actor, expected, field, ScalarSamples.random(field.getType(), random));
    }
    CoreScalarsState ours = new CoreScalarsState();
    CoreScalarsReplicator.get().fill(actor, ours, server);

    assertThat(protoc.newBuilder("CoreScalarsState").mergeFrom(ours.toByteArray()).build())
        .isEqualTo(expected.build());
  }

  @Seeds
  void weReadProtocsScalarsAndLeaveAbsentOnesAlone(int seed) throws Exception {
    CoreScalars expected = new CoreScalars();
    Message.Builder theirs = protoc.newBuilder("CoreScalarsState");
    Random random = new Random(seed);
    for (Field field : CoreScalars.fields()) {
      if (random.nextInt(4) > 0) {
        setOnBoth(expected, theirs, field, ScalarSamples.random(field.getType(), random));
      }
    }

    CoreScalarsState ours = new CoreScalarsState();
    ours.mergeFrom(theirs.build().toByteArray());
    CoreScalars actor = new CoreScalars();
    CoreScalarsReplicator.get().apply(ours, actor, server);

    assertThat(actor.values()).isEqualTo(expected.values());
  }

  @Seeds
  void compositeStatesSurviveProtocsClasses(int seed) throws Exception {
    try (CoreGame game = new CoreGame(seed, client -> {})) {
      game.play(60);
      for (CoreSoldier soldier : game.server.all(CoreSoldier.class)) {
        CoreSoldierState ours = new CoreSoldierState();
        CoreSoldierReplicator.get().fill(soldier, ours, game.server);

        Message theirs =
            protoc.newBuilder("CoreSoldierState").mergeFrom(ours.toByteArray()).build();
        CoreSoldierState back = new CoreSoldierState();
        back.mergeFrom(theirs.toByteArray());

        assertAllKnown(theirs);
        assertThat(back).isEqualTo(ours);
      }
    }
  }

  @Seeds
  void aClientFollowsFramesThatProtobufHasParsedAndWrittenAgain(int seed) throws Exception {
    try (CoreGame game = new CoreGame(seed, client -> {})) {
      List<byte[]> sent = game.network.record(game.watcher);
      game.play(60);
      game.settle();

      // The first message is the handshake's.
      for (byte[] bytes : sent.subList(1, sent.size())) {
        Message frame = DynamicMessage.parseFrom(frameType, bytes);
        assertAllKnown(frame);
        network.inject(server, a, frame.toByteArray());
        a.tick();
      }

      assertThat(Contents.of(a)).containsExactlyEntriesIn(Contents.of(game.watcher));
    }
  }

  private static void setOnBoth(
      CoreScalars actor, Message.Builder message, Field field, Object value) throws Exception {
    field.set(actor, value);
    Descriptor type = message.getDescriptorForType();
    FieldDescriptor theirs = type.findFieldByName(field.getName().replace("Box", "_box"));
    if (field.getType().isEnum()) {
      String name = value == null ? "NULL" : ((Enum<?>) value).name();
      message.setField(theirs, theirs.getEnumType().findValueByName("TIDE_" + name));
    } else if (value == null) {
      message.addRepeatedField(type.findFieldByName("null_fields"), theirs.getNumber());
    } else if (value instanceof byte[] bytes) {
      message.setField(theirs, ByteString.copyFrom(bytes));
    } else if (value instanceof Character letter) {
      message.setField(theirs, (int) letter.charValue());
    } else if (value instanceof Byte || value instanceof Short) {
      message.setField(theirs, ((Number) value).intValue());
    } else {
      message.setField(theirs, value);
    }
  }

  private static void assertAllKnown(Object value) {
    if (value instanceof Message message) {
      assertThat(message.getUnknownFields().asMap()).isEmpty();
      message.getAllFields().values().forEach(ProtocRoundTripTest::assertAllKnown);
    } else if (value instanceof List<?> list) {
      list.forEach(ProtocRoundTripTest::assertAllKnown);
    }
  }
}
