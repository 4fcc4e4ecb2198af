package dev.statecast.sample.cli;

import java.util.concurrent.CompletableFuture;

/**
 * Holds up the end of the process until it is closed, so that a loop can finish on its own thread.
 */
final class Shutdown implements AutoCloseable {
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private volatile boolean begun;

  Shutdown() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::begin));
  }

  boolean hasBegun() {
    return begun;
  }

  @Override
  public void close() {
    finished.complete(true);
  }

  private void begin() {
    begun = true;
    finished.join();
  }
}
