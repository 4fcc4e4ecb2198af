package dev.statecast.tests.docs;

import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.net.URI;
import java.util.Set;

/** Stands for a user's own transport. */
final class MyTransport implements Transport {
  private final Transport memory = new MemoryTransport();

  @Override
  public Set<String> schemes() {
    return Set.of("mine");
  }

  @Override
  public Acceptor listen(URI uri, int maxMessageBytes) throws IOException {
    return memory.listen(uri, maxMessageBytes);
  }

  @Override
  public Link connect(URI uri, int maxMessageBytes) {
    return memory.connect(uri, maxMessageBytes);
  }

  @Override
  public void close() {
    memory.close();
  }
}
