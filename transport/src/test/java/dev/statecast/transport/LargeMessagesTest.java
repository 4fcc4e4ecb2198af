package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.holds;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static dev.statecast.testkit.internal.Links.receive;
import static dev.statecast.testkit.internal.Links.send;

import com.sun.management.ThreadMXBean;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeMessagesTest {
  private static final int LIMIT = 100_000_000;

  private Transport transport;
  private Link client;
  private Link server;

  @AfterEach
  void close() {
    transport.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mem://large", "tcp://127.0.0.1:0"})
  void aHundredMegabytesGetThrough(URI address) throws IOException {
    connect(address);
    byte[] huge = randomBytes(LIMIT);
    send(client, huge);
    assertThat(holds(receive(server), huge)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mem://large", "tcp://127.0.0.1:0"})
  void aSteadyStreamMakesNoGarbageInProportionToItsSize(URI address) throws IOException {
    connect(address);
    byte[] message = new byte[5 << 20];
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] ids = threads.getAllThreadIds();
    long[] before = {};
    for (int i = 0; i < 25; i++) {
      if (i == 5) {
        before = threads.getThreadAllocatedBytes(ids);
      }
      send(client, message);
      receive(server);
    }
    long[] after = threads.getThreadAllocatedBytes(ids);
    long garbage = 0;
    for (int i = 0; i < ids.length; i++) {
      garbage += Math.max(0, after[i] - before[i]);
    }
    assertThat(garbage / 20).isLessThan(message.length / 20);
  }

  private void connect(URI address) throws IOException {
    transport = address.getScheme().equals("mem") ? new MemoryTransport() : new NettyTransport();
    Acceptor acceptor = transport.listen(address, LIMIT);
    client = transport.connect(acceptor.uri(), LIMIT);
    server = await("a link", acceptor::poll);
  }
}
