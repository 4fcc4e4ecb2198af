package dev.statecast.generated;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.GeneratedProcedure;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What generated code knows of one RPC method. Do not implement this.
 *
 * @param <A> the marked class that declares it
 */
public interface Procedure<A> extends NumberedMethod {
  /**
   * Calls the game's method.
   *
   * @param <A> the marked class
   */
  interface Body<A> {
    /** Reads the arguments from {@code values}, calls the method, and sets the result there. */
    void run(A actor, @Nullable Connection caller, Fields values) throws Throwable;
  }

  /** The RPC of this name in the descriptions. */
  static <A> Procedure<A> of(
      Class<? super A> actorClass, String name, Body<A> body, String... descriptions) {
    return new GeneratedProcedure<>(actorClass, name, body, descriptions);
  }

  /** Makes a call that has no result. */
  void call(World world, A actor, Consumer<Fields> arguments);

  /** Makes a call whose result is read from the answer. */
  <R extends @Nullable Object> CompletableFuture<R> ask(
      World world, A actor, Consumer<Fields> arguments, Function<Fields, R> result);
}
