package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.randomBytes;

import dev.statecast.channeld.KcpRecording.Event;
import dev.statecast.channeld.KcpRecording.Kind;
import io.jpower.kcp.netty.Kcp;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The module's KCP against the datagrams recorded from a real gateway. */
class KcpReplayTest {
  private final VirtualKcp client = new VirtualKcp();
  private final List<String> failures = new ArrayList<>();

  @AfterEach
  void release() {
    client.channel.finishAndReleaseAll();
  }

  @Test
  void itSendsWhatTheGatewayTookAndUnderstandsEachAnswer() throws IOException {
    ArrayDeque<byte[]> sent = new ArrayDeque<>();
    for (Event event : KcpRecording.load()) {
      switch (event.kind()) {
        case WRITE -> client.write(event.bytes());
        case CLOSE -> assertThat(client.close().isDone()).isFalse();
        case ARRIVED -> arrive(event.bytes());
        case SENT -> {
          for (int waited = 0; sent.isEmpty() && !sent.addAll(client.sent()); waited++) {
            assertThat(waited).isAtMost(2 * (int) KcpStream.ASK_MILLIS);
            client.pass(1);
          }
          assertThat(timeless(sent.remove())).isEqualTo(timeless(event.bytes()));
        }
      }
    }
    assertThat(sent).isEmpty();
    assertThat(client.sent()).isEmpty();
    assertGotLoginAndNote();
    assertThat(failures).containsExactly("the gateway closed the connection");
    assertThat(client.channel.isOpen()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void theGatewaysDatagramsMayComeTwiceAndInAnyOrder(int seed) throws IOException {
    List<byte[]> datagrams = new ArrayList<>();
    for (Event event : KcpRecording.load()) {
      if (event.kind() == Kind.ARRIVED && KcpSegments.una(wrap(event.bytes())) > 0) {
        Collections.addAll(datagrams, event.bytes(), event.bytes());
      }
    }
    Collections.shuffle(datagrams, new Random(seed));
    datagrams.forEach(client::arrive);
    assertGotLoginAndNote();
  }

  private void arrive(byte[] datagram) {
    try {
      client.arrive(datagram);
      // Netty throws a checked exception that it does not declare.
    } catch (Exception e) {
      failures.add(e.getMessage());
    }
  }

  private void assertGotLoginAndNote() {
    EmbeddedChannel codec = new EmbeddedChannel(new PacketCodec());
    codec.writeInbound(wrap(client.received()));
    List<Pack> packs = new ArrayList<>();
    for (Object packet : codec.inboundMessages()) {
      new Fields((byte[]) packet).repeated(1).forEach(each -> packs.add(Pack.read(each)));
    }
    assertThat(packs.stream().map(Pack::type)).containsExactly(Pack.AUTH, Pack.DOWN).inOrder();
    assertThat(packs.get(1).fields().bytes(2)).isEqualTo(randomBytes(KcpRecording.NOTE_BYTES));
  }

  /** Without the client's clock, which is in each segment of data. */
  private static String timeless(byte[] datagram) {
    ByteBuf all = wrap(datagram);
    for (int at = 0; at < datagram.length; at = KcpSegments.after(all, at)) {
      if (all.getByte(at + KcpSegments.COMMAND) == Kcp.IKCP_CMD_PUSH) {
        all.setIntLE(at + KcpSegments.TIME, 0);
      }
    }
    return ByteBufUtil.hexDump(all);
  }

  private static ByteBuf wrap(byte[] bytes) {
    return Unpooled.wrappedBuffer(bytes);
  }
}
