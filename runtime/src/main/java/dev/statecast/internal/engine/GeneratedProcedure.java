package dev.statecast.internal.engine;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.generated.Fields;
import dev.statecast.generated.GeneratedCode;
import dev.statecast.generated.Procedure;
import dev.statecast.internal.call.Answer;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.ProcedureSource;
import dev.statecast.internal.state.ActorRecord;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An RPC as generated code calls it: on a {@link World}. */
public final class GeneratedProcedure<A> extends ProcedureSource implements Procedure<A> {
  private final Body<A> body;

  public GeneratedProcedure(
      Class<? super A> actorClass, String name, Body<A> body, String[] descriptions) {
    super(actorClass, name, descriptions);
    this.body = body;
  }

  @Override
  public void call(World world, A actor, Consumer<Fields> arguments) {
    Internals.engine(world).open().rpcs.call(this, actor, arguments, null);
  }

  @Override
  public <R extends @Nullable Object> CompletableFuture<R> ask(
      World world, A actor, Consumer<Fields> arguments, Function<Fields, R> result) {
    CompletableFuture<R> future = new CompletableFuture<>();
    Answer answer =
        Answer.completing(
            future, (reply, values) -> result.apply(Objects.requireNonNull(values).fields()));
    Internals.engine(world).open().rpcs.call(this, actor, arguments, answer);
    return future;
  }

  @Override
  @SuppressWarnings("unchecked") // The caller has checked the actor's class.
  public void run(ActorRecord record, @Nullable Connection caller, CallValues values) {
    try {
      body.run((A) record.actor(), caller, values.fields());
    } catch (Throwable thrown) {
      throw GeneratedCode.unchecked(thrown);
    }
  }
}
