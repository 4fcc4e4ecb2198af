package dev.statecast.internal.mem;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What is special to {@code mem://}. The module {@code transport} runs the common contract. */
class MemoryTransportTest {
  private static final int MAX_BYTES = 100;

  private final URI address = URI.create("mem://" + UUID.randomUUID());
  private final MemoryTransport host = new MemoryTransport();
  private final MemoryTransport guest = new MemoryTransport();

  @AfterEach
  void close() {
    host.close();
    guest.close();
  }

  @Test
  void aCopyOfAMessageCanBePolledAtOnceAndIsQueuedUntilThen() throws IOException {
    Acceptor acceptor = host.listen(address, MAX_BYTES);
    Link dialled = guest.connect(address, MAX_BYTES);
    byte[] bytes = {1, 2, 3, 4};

    dialled.send(bytes, 1, 2);
    bytes[1] = 0;

    assertThat(dialled.queuedBytes()).isEqualTo(2);
    assertThat(acceptor.poll().poll()).isEqualTo(ByteBuffer.wrap(new byte[] {2, 3}));
    assertThat(dialled.queuedBytes()).isEqualTo(0);
  }

  @Test
  void aNameIsTakenInTheWholeJvmUntilItsTransportCloses() throws IOException {
    host.listen(address, MAX_BYTES);
    assertThrows(BindException.class, () -> guest.listen(address, MAX_BYTES));

    host.close();

    assertThat(guest.connect(address, MAX_BYTES).closeReason())
        .endsWith("nothing listens on that name");
    assertThat(guest.listen(address, MAX_BYTES).uri()).isEqualTo(address);
    assertThrows(IllegalStateException.class, () -> host.connect(address, MAX_BYTES));
  }

  @Test
  void optionsAreNoPartOfANameAndAreNeverShown() throws IOException {
    Acceptor acceptor = host.listen(URI.create(address + "?password=one"), MAX_BYTES);
    Link dialled = guest.connect(URI.create(address + "?password=two"), MAX_BYTES);

    assertThat(dialled.closeReason()).isNull();
    assertThat(acceptor.uri()).isEqualTo(address);
    assertThat(dialled.remoteAddress()).isEqualTo(address.toString());
  }

  @Test
  void eachLinkComesFromAHostOfItsOwn() throws IOException {
    Acceptor acceptor = host.listen(address, MAX_BYTES);
    guest.connect(address, MAX_BYTES);
    guest.connect(address, MAX_BYTES);

    assertThat(acceptor.poll().remoteHost()).isNotEqualTo(acceptor.poll().remoteHost());
  }

  @Test
  void aMessageOverTheLimitEndsBothEndsAndThoseBeforeItStillArrive() throws IOException {
    Acceptor acceptor = host.listen(address, MAX_BYTES);
    Link dialled = guest.connect(address, 2 * MAX_BYTES);
    Link accepted = acceptor.poll();

    dialled.send(new byte[MAX_BYTES], 0, MAX_BYTES);
    dialled.send(new byte[MAX_BYTES + 1], 0, MAX_BYTES + 1);

    assertThat(accepted.poll().remaining()).isEqualTo(MAX_BYTES);
    assertThat(accepted.poll()).isNull();
    assertThat(accepted.closeReason()).endsWith("over the limit of 100 bytes");
    assertThat(dialled.closeReason()).isEqualTo("closed by the peer");
  }
}
