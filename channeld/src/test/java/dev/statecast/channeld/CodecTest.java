package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.wire.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itWritesAndReadsTheBytesRecordedFromARealGateway(boolean snappy) throws IOException {
    Recording recording = Recording.load(snappy);
    RawPeer server = new RawPeer(recording.replay("server"));
    Conversation.hold(
        server, new RawPeer(recording.replay("sibling")), new RawPeer(recording.replay("client")));
    assertThat(server.isOfferedSnappy).isEqualTo(snappy);
    assertThat(recording.isUsedUp()).isTrue();
  }

  @Test
  void anotherProtocolIsNamed() {
    assertThat(refusal(Unpooled.copiedBuffer("HTTP/1.1 400", StandardCharsets.UTF_8)))
        .isEqualTo("the peer is not a channeld gateway");
  }

  @Test
  void aPacketCannotUnpackToMoreThanTheGatewaySends() {
    byte[] claimsAMebibyte = {'C', 'H', 0, 5, 1, (byte) 0x80, (byte) 0x80, 0x40, 0, 'x'};
    assertThat(refusal(Unpooled.wrappedBuffer(claimsAMebibyte)))
        .isEqualTo("a packet unpacks to over 65535 bytes");
  }

  @Test
  void nothingIsAddressedToPeerZero() {
    assertThrows(IllegalArgumentException.class, () -> Pack.down(1, 0, new WireWriter()));
  }

  private static String refusal(ByteBuf input) {
    EmbeddedChannel pipeline = new EmbeddedChannel(new PacketCodec());
    return assertThrows(DecoderException.class, () -> pipeline.writeInbound(input))
        .getCause()
        .getMessage();
  }
}
