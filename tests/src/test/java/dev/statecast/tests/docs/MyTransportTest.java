package dev.statecast.tests.docs;

import dev.statecast.spi.Transport;
import dev.statecast.testkit.TransportContract;
import java.net.URI;
import java.util.UUID;

class MyTransportTest extends TransportContract {
  @Override
  protected Transport newTransport() {
    return new MyTransport();
  }

  @Override
  protected URI freeAddress() {
    return URI.create("mine://" + UUID.randomUUID());
  }
}
