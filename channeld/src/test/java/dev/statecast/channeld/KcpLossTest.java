package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.VirtualKcp.bytesOf;

import io.jpower.kcp.netty.Kcp;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A network that loses, reorders and doubles datagrams, on a virtual clock. At its far end is an
 * echo with the gateway's settings, which sends when it has written and every 100 ms.
 */
class KcpLossTest {
  private static final int DELAY_MILLIS = 50;
  private static final int PATIENCE_MILLIS = 600_000;

  private record Flight(int arrives, Runnable arrival) {}

  private final VirtualKcp client = new VirtualKcp();
  private final Kcp gateway =
      new Kcp(VirtualKcp.CONVERSATION, (datagram, from) -> fly(bytesOf(datagram), client::arrive));
  private final PriorityQueue<Flight> flights =
      new PriorityQueue<>(Comparator.comparingInt(Flight::arrives));
  private Random random;
  private int lossPercent;
  private int jitterMillis;
  private int now;

  @AfterEach
  void release() {
    gateway.release();
    client.channel.finishAndReleaseAll();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0, 0",
    "2, 5, 0",
    "3, 0, 120",
    "4, 5, 40",
    "5, 5, 300",
    "6, 20, 120",
    "7, 30, 40"
  })
  void everyByteComesBackOnceAndInOrder(long seed, int loss, int jitter) {
    random = new Random(seed);
    lossPercent = loss;
    jitterMillis = jitter;
    gateway.setRcvWnd(32);
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    write(20, written);
    untilEchoed(written);
    for (int frame = 0; frame < 200; frame++) {
      write(frame % 100 == 50 ? PacketCodec.MAX_OUTGOING_BYTES : 1 + random.nextInt(300), written);
      pass(random.nextInt(50));
    }
    untilEchoed(written);
    // Late datagrams and the questions of an idle client must not end or repeat anything.
    pass(5_000);
    assertThat(client.received()).isEqualTo(written.toByteArray());
  }

  private void write(int length, ByteArrayOutputStream written) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    written.writeBytes(bytes);
    client.write(bytes);
  }

  private void untilEchoed(ByteArrayOutputStream written) {
    while (client.received().length < written.size()) {
      assertThat(now).isLessThan(PATIENCE_MILLIS);
      pass(100);
    }
  }

  private void pass(int millis) {
    for (int end = now + millis; now < end; now++) {
      client.pass(1);
      client.sent().forEach(datagram -> fly(datagram, this::echo));
      while (!flights.isEmpty() && flights.peek().arrives() <= now) {
        flights.remove().arrival().run();
      }
      if (now % Kcp.IKCP_INTERVAL == 0) {
        gateway.update(now);
      }
    }
  }

  private void echo(byte[] datagram) {
    assertThat(datagram.length).isAtMost(Kcp.IKCP_MTU_DEF);
    assertThat(gateway.input(Unpooled.wrappedBuffer(datagram))).isEqualTo(0);
    while (gateway.canRecv()) {
      ByteBuf bytes = Unpooled.buffer();
      gateway.recv(bytes);
      gateway.send(Unpooled.wrappedBuffer(ByteBufUtil.getBytes(bytes)));
      gateway.update(now);
    }
  }

  private void fly(byte[] datagram, Consumer<byte[]> receiver) {
    int copies = random.nextInt(100) < lossPercent ? 0 : random.nextInt(20) == 0 ? 2 : 1;
    for (int i = 0; i < copies; i++) {
      int arrives = now + DELAY_MILLIS + random.nextInt(jitterMillis + 1);
      flights.add(new Flight(arrives, () -> receiver.accept(datagram)));
    }
  }
}
