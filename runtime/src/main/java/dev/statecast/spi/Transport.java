package dev.statecast.spi;

import java.io.IOException;
import java.net.URI;
import java.util.Set;

/**
 * Moves whole messages between two worlds, reliably and in order. A world finds transports with
 * {@link java.util.ServiceLoader}, picks one by the URI's scheme, and closes it when it closes.
 *
 * <p>A transport never calls the world: the world polls it from the game's thread.
 */
public interface Transport extends AutoCloseable {
  /** The URI schemes that this transport serves, in lower case. */
  Set<String> schemes();

  /**
   * Starts to accept links, and returns once the address is bound.
   *
   * @param maxMessageBytes the first value of each new link's {@link Link#limitMessages limit}
   * @throws IllegalArgumentException if the URI lacks something that the scheme needs
   * @throws IOException if the address cannot be bound, with a message that names it
   */
  Acceptor listen(URI uri, int maxMessageBytes) throws IOException;

  /**
   * Returns at once with a link that takes messages while it is still dialling. A failure to reach
   * the peer shows as the link's {@link Link#closeReason close reason}.
   *
   * @param maxMessageBytes the first value of the link's {@link Link#limitMessages limit}
   * @throws IllegalArgumentException if the URI lacks something that the scheme needs
   */
  Link connect(URI uri, int maxMessageBytes);

  /** Gives closed links a moment to flush, then frees threads and sockets. */
  @Override
  void close();
}
