package dev.statecast.spi;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A bound address that peers dial. */
public interface Acceptor extends AutoCloseable {
  /** The address to dial, with the real port when port 0 was asked for. */
  URI uri();

  /** The next link that a peer has opened, or null. Never blocks. */
  @Nullable Link poll();

  /**
   * Stops accepting, and closes the links that were never polled. The address is free on return,
   * unless polled links share its socket; then it is once they have ended.
   */
  @Override
  void close();
}
