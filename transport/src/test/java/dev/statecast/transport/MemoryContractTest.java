package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.send;

import com.sun.management.ThreadMXBean;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import org.junit.jupiter.api.Test;

class MemoryContractTest extends BuiltInContract {
  private int names;

  @Override
  protected Transport newTransport() {
    return new MemoryTransport();
  }

  @Override
  protected URI freeAddress() {
    return URI.create("mem://contract_" + names++);
  }

  @Test
  void eachLinkIsAHostOfItsOwn() throws IOException {
    try (Transport transport = newTransport()) {
      Acceptor acceptor = transport.listen(freeAddress(), LIMIT);
      assertThat(transport.connect(acceptor.uri(), LIMIT).remoteHost())
          .isNotEqualTo(transport.connect(acceptor.uri(), LIMIT).remoteHost());
      assertThat(acceptor.poll().remoteHost()).isNotEqualTo(acceptor.poll().remoteHost());
    }
  }

  @Test
  void queuedBytesIsExactlyWhatThePeerHasNotPolled() {
    send(client(), "abc");
    send(client(), "de");
    assertThat(client().queuedBytes()).isEqualTo(5);
    assertThat(server().poll().remaining()).isEqualTo(3);
    assertThat(client().queuedBytes()).isEqualTo(2);
  }

  @Test
  void aSteadyStreamAllocatesLessThanAByteAMessage() {
    byte[] bytes = new byte[3_000];
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = 0;
    int frames = 100_000;
    for (int frame = -bytes.length; frame < frames; frame++) {
      if (frame == 0) {
        before = threads.getCurrentThreadAllocatedBytes();
      }
      client().send(bytes, 0, Math.floorMod(frame, bytes.length));
      client().send(bytes, 0, 10);
      server().poll();
      server().poll();
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(frames);
  }
}
