package dev.statecast.benchmarks.load;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One transport for all bots, which would else have a thread each. It keeps the last link. */
final class SharedTransport implements Transport {
  /** Whether the next link is a {@link BlindLink}. */
  boolean dialsBlind;

  private final Transport shared;
  private @Nullable Link last;

  SharedTransport(String scheme) {
    shared =
        ServiceLoader.load(Transport.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(each -> each.schemes().contains(scheme))
            .findFirst()
            .orElseThrow();
  }

  Link lastLink() {
    return Objects.requireNonNull(last);
  }

  @Override
  public Set<String> schemes() {
    return shared.schemes();
  }

  @Override
  public Acceptor listen(URI uri, int maxMessageBytes) throws IOException {
    return shared.listen(uri, maxMessageBytes);
  }

  @Override
  public Link connect(URI uri, int maxMessageBytes) {
    last = shared.connect(uri, maxMessageBytes);
    return dialsBlind ? new BlindLink(last) : last;
  }

  /** It outlives each world. */
  @Override
  public void close() {}

  void shutDown() {
    shared.close();
  }
}
