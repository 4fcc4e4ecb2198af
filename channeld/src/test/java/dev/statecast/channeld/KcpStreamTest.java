package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.KcpSegments.COMMAND;
import static dev.statecast.channeld.KcpSegments.LENGTH;
import static dev.statecast.channeld.KcpSegments.NUMBER;
import static dev.statecast.channeld.KcpSegments.TIME;
import static dev.statecast.channeld.KcpSegments.WINDOW;
import static dev.statecast.channeld.VirtualKcp.CONVERSATION;
import static dev.statecast.channeld.VirtualKcp.bytesOf;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.jpower.kcp.netty.Kcp;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import java.io.IOException;
import java.net.PortUnreachableException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Single datagrams: what goes when, what is ignored, and how a session ends. */
class KcpStreamTest {
  private static final byte[] HELLO = randomBytes(10);

  private final VirtualKcp client = new VirtualKcp();

  @AfterEach
  void release() {
    client.channel.finishAndReleaseAll();
  }

  @Test
  void dataAndAcknowledgementsWaitForNoTimer() {
    client.write(HELLO);
    assertThat(commands(client.sent())).containsExactly(Kcp.IKCP_CMD_PUSH);
    client.arrive(push(0, HELLO));
    assertThat(client.received()).isEqualTo(HELLO);
    assertThat(commands(client.sent())).containsExactly(Kcp.IKCP_CMD_ACK);
  }

  @Test
  void foreignAndMalformedDatagramsChangeNothing() {
    logIn();
    byte[] good = push(1, randomBytes(20));
    for (int length = 0; length < good.length; length++) {
      client.arrive(Arrays.copyOf(good, length));
      client.arrive(randomBytes(30 * length));
    }
    client.arrive(with(good, 0, ~CONVERSATION));
    client.arrive(with(good, COMMAND, 99));
    client.arrive(with(good, LENGTH, -1));
    client.arrive(with(good, LENGTH, Integer.MAX_VALUE));
    assertThat(client.sent()).isEmpty();
    assertThat(client.received()).isEqualTo(HELLO);

    client.arrive(good);
    assertThat(client.received()).hasLength(HELLO.length + 20);
  }

  @Test
  void onlyAWindowOfSegmentsWaitsBehindAGap() {
    logIn();
    for (int number = 2; number < 1_000; number++) {
      client.arrive(push(number, new byte[1]));
    }
    client.arrive(push(1, new byte[1]));
    assertThat(client.received()).hasLength(HELLO.length + Kcp.IKCP_WND_RCV);
  }

  @Test
  void aLossNarrowsTheWindowWhichThenWidensAgain() {
    logIn();
    assertThat(windowAfter(2, 100)).isEqualTo(KcpWindow.NARROWEST);
    assertThat(windowAfter(1, 200)).isEqualTo(KcpWindow.NARROWEST);
    assertThat(windowAfter(3, 300)).isEqualTo(KcpWindow.NARROWEST);
    assertThat(windowAfter(4, 300)).isEqualTo(KcpWindow.NARROWEST + 1);
    for (int number = 5; number < 300; number++) {
      windowAfter(number, 300);
    }
    assertThat(windowAfter(300, 300)).isAtLeast(Kcp.IKCP_WND_SND);
  }

  @Test
  void aDatagramThatIsOvertakenOrDoubledLeavesTheWindowWide() {
    logIn();
    windowAfter(2, 100);
    assertThat(windowAfter(1, 50)).isEqualTo(Kcp.IKCP_WND_RCV);
    assertThat(windowAfter(2, 100)).isEqualTo(Kcp.IKCP_WND_RCV);
  }

  @Test
  void whatTheGatewayDoesNotAcknowledgeIsBounded() {
    byte[] segment = new byte[Kcp.IKCP_MTU_DEF - Kcp.IKCP_OVERHEAD];
    for (int i = 0; i < KcpStream.MAX_UNACKNOWLEDGED_SEGMENTS; i++) {
      client.write(segment);
    }
    assertThat(client.sent()).hasSize(Kcp.IKCP_WND_SND);
    assertThat(assertThrows(IOException.class, () -> client.write(segment)))
        .hasMessageThat()
        .isEqualTo("the gateway takes no more data");
  }

  @Test
  void aSilentGatewayIsAskedAndMayHaveForgottenTheSession() {
    logIn();
    client.pass(KcpStream.ASK_MILLIS);
    assertThat(commands(client.sent())).containsExactly(Kcp.IKCP_CMD_WASK);
    client.arrive(answer(CONVERSATION, 1));
    assertThat(assertThrows(IOException.class, () -> client.arrive(answer(CONVERSATION, 0))))
        .hasMessageThat()
        .isEqualTo("the gateway closed the connection");
  }

  @Test
  void afterACloseNothingGoesButTheGoodbyeUntilItIsAnswered() {
    logIn();
    client.write(HELLO);
    client.sent();
    ChannelFuture closed = client.close();
    client.arrive(push(1, HELLO));
    assertThat(client.sent()).isEmpty();
    client.pass(200);
    byte[] goodbye = bytesOf(KcpGoodbye.datagram(~CONVERSATION));
    assertThat(client.sent().toArray()).isEqualTo(new Object[] {goodbye, goodbye});
    assertThat(closed.isDone()).isFalse();

    client.arrive(answer(~CONVERSATION, 1));
    assertThat(closed.isSuccess()).isTrue();
    assertThat(client.channel.isOpen()).isFalse();
  }

  @Test
  void anUnansweredGoodbyeIsGivenUp() {
    ChannelFuture closed = client.close();
    client.pass(1_000);
    assertThat(client.sent()).hasSize(KcpGoodbye.MAX_TRIES);
    assertThat(closed.isSuccess()).isTrue();
  }

  @Test
  void aClosedPortIsNamedAndNeedsNoGoodbye() {
    client.channel.pipeline().fireExceptionCaught(new PortUnreachableException());
    assertThat(assertThrows(IOException.class, client.channel::checkException))
        .hasMessageThat()
        .isEqualTo("no gateway takes KCP on that port");
    ChannelFuture closed = client.close();
    client.channel.pipeline().fireExceptionCaught(new PortUnreachableException());
    assertThat(closed.isSuccess()).isTrue();
  }

  private void logIn() {
    client.write(HELLO);
    client.arrive(push(0, HELLO));
    client.sent();
  }

  private int windowAfter(int number, int sentAt) {
    client.arrive(with(push(number, HELLO), TIME, sentAt));
    return Unpooled.wrappedBuffer(client.sent().get(0)).getUnsignedShortLE(WINDOW);
  }

  /** From a gateway that has the client's first segment. */
  private static byte[] push(int number, byte[] data) {
    byte[] first = bytesOf(KcpSegments.create(CONVERSATION, Kcp.IKCP_CMD_PUSH, 1, data));
    return with(first, NUMBER, number);
  }

  private static byte[] answer(int conversation, int una) {
    return bytesOf(KcpSegments.create(conversation, Kcp.IKCP_CMD_WINS, una, new byte[0]));
  }

  private static byte[] with(byte[] datagram, int offset, int value) {
    return bytesOf(Unpooled.copiedBuffer(datagram).setIntLE(offset, value));
  }

  private static List<Byte> commands(List<byte[]> datagrams) {
    return datagrams.stream().map(datagram -> datagram[COMMAND]).toList();
  }
}
