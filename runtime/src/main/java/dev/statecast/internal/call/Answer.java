package dev.statecast.internal.call;

import dev.statecast.ReplicationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Waits for the outcome of a call. Exactly one of its methods runs, once. */
public interface Answer {
  /** Takes the result, with its values if it has any. */
  void succeed(Call reply, @Nullable CallValues values);

  /** Gives up. A remote caller is told only {@code why}, which names no other connection. */
  void fail(String why, Exception cause);

  /** Completes a future with what {@code read} makes of the result. */
  static <R extends @Nullable Object> Answer completing(
      CompletableFuture<R> future, BiFunction<Call, @Nullable CallValues, R> read) {
    return new Answer() {
      @Override
      public void succeed(Call reply, @Nullable CallValues values) {
        try {
          future.complete(read.apply(reply, values));
        } catch (RuntimeException e) {
          future.completeExceptionally(
              new ReplicationException("cannot build the result: " + e, e));
        }
      }

      @Override
      public void fail(String why, Exception cause) {
        future.completeExceptionally(cause);
      }
    };
  }
}
