package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.send;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.spi.Transport;
import dev.statecast.testkit.TransportContract;
import java.io.IOException;
import java.net.URI;
import org.junit.jupiter.api.Test;

/** The words that our own transports use. */
abstract class BuiltInContract extends TransportContract {
  static final int LIMIT = 1_000;

  @Test
  void addressesNameTheSchemeAndNoOption() throws IOException {
    try (Transport transport = newTransport()) {
      URI address = transport.listen(freeAddress(), LIMIT).uri();
      assertThat(address.getQuery()).isNull();
      assertThat(transport.connect(toDial(address), LIMIT).remoteAddress())
          .isEqualTo(address.toString());
      assertThat(server().remoteAddress()).startsWith(address.getScheme() + "://");
    }
  }

  @Test
  void eachEndKnowsWhoClosed() {
    client().close();
    assertThat(client().closeReason()).isEqualTo("closed by this side");
    assertThat(awaitEnd(server())).isEqualTo("closed by the peer");
  }

  @Test
  void aRefusedMessageIsNamed() {
    server().limitMessages(10);
    send(client(), "0123456789a");
    assertThat(awaitEnd(server())).isEqualTo("a message of 11 bytes is over the limit of 10 bytes");
    assertThat(awaitEnd(client())).isEqualTo("closed by the peer");
  }

  @Test
  void failuresNameTheAddress() throws IOException {
    try (Transport other = newTransport()) {
      URI address;
      try (Transport listening = newTransport()) {
        address = listening.listen(freeAddress(), LIMIT).uri();
        assertThat(assertThrows(IOException.class, () -> other.listen(toListenOn(address), LIMIT)))
            .hasMessageThat()
            .contains("cannot listen on " + address);
      }
      assertThat(awaitEnd(other.connect(toDial(address), LIMIT)))
          .startsWith("cannot connect to " + address + ": ");
    }
  }
}
