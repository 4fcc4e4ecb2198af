package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Reads futures that must be complete already, so that no test waits. */
final class Futures {
  private Futures() {}

  static <T> T resultOf(CompletableFuture<T> future) {
    assertThat(future.isDone()).isTrue();
    return future.join();
  }

  static Throwable failureOf(CompletableFuture<?> future) {
    assertThat(future.isDone()).isTrue();
    return assertThrows(ExecutionException.class, future::get).getCause();
  }
}
