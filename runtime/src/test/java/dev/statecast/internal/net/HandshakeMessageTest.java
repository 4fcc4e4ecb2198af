package dev.statecast.internal.net;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.schema.WireNumbers.GreetingField;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireWriter;
import org.junit.jupiter.api.Test;

class HandshakeMessageTest {
  private final HandshakeMessage message = new HandshakeMessage();

  @Test
  void everyFieldComesBack() {
    message.fingerprint = new byte[] {1, 2};
    message.connectionId = 3;
    message.moreConnectionIds = 4;
    message.assignedId = 5;
    message.maxFrameBytes = 6;
    message.locked = true;
    message.description = "class A = 1";
    message.accepted.set(7);
    message.token = "secret";
    message.messagesPerSecond = 8;
    message.bytesPerSecond = 9;
    message.callsPerFrame = 10;
    message.maxHeldBytes = 1L << 40;
    message.packedVersion = 1;
    HandshakeMessage read = read(message.write());
    assertThat(read.extensions.size()).isEqualTo(0);
    assertThat(read.write().toByteArray()).isEqualTo(message.write().toByteArray());
    assertThat(read.maxHeldBytes).isEqualTo(1L << 40);
  }

  @Test
  void unknownFieldsAreExtensionsAndTheLastValueCounts() {
    message.extensions.varintField(100, 1);
    message.extensions.stringField(101, "more");
    message.extensions.varintField(100, 2);
    HandshakeMessage read = read(message.write());
    assertThat(read.extensionNumber(100)).isEqualTo(2);
    assertThat(read.extension(101, Tags.DELIMITED).string(10)).isEqualTo("more");
    assertThat(read.extension(101, Tags.VARINT)).isNull();
    assertThat(read.extensionNumber(102)).isEqualTo(0);
  }

  @Test
  void aKnownNumberWithAnotherWireTypeIsNotThatField() {
    message.extensions.stringField(GreetingField.CONNECTION_ID, "x");
    assertThat(read(message.write()).connectionId).isEqualTo(0);
  }

  @Test
  void aGoodbyeHasOnlyItsReasonAndItsExtensions() {
    message.closeReason = "bye";
    message.token = "secret";
    message.extensions.varintField(100, 1);
    HandshakeMessage read = read(message.write());
    assertThat(read.closeReason).isEqualTo("bye");
    assertThat(read.token).isEmpty();
    assertThat(read.extensionNumber(100)).isEqualTo(1);
  }

  @Test
  void refusesAnotherProtocolAnotherVersionAndANumberOutOfRange() {
    WireWriter wrong = message.write();
    wrong.array()[4] = 2;
    assertThat(refusalOf(wrong)).isEqualTo("protocol versions 1 and 2 cannot talk");
    wrong.array()[1] = 'X';
    assertThat(refusalOf(wrong)).contains("does not speak");
    message.connectionId = 1 << 20;
    assertThat(refusalOf(message.write())).contains("field 3 of the handshake is above");
  }

  private static String refusalOf(WireWriter bytes) {
    return assertThrows(MalformedException.class, () -> read(bytes)).getMessage();
  }

  private static HandshakeMessage read(WireWriter bytes) {
    return HandshakeMessage.read(bytes.array(), 0, bytes.size());
  }
}
