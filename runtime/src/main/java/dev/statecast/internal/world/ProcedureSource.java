package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.generated.Fields;
import dev.statecast.generated.Procedure;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.schema.Declaration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An RPC method, and the code that calls it. */
public final class ProcedureSource<A> extends CallSource implements Procedure<A> {
  /** Where the method runs. */
  enum Route {
    AUTHORITY,
    OWNER,
    OBSERVERS
  }

  final Route route;

  /** Whether every peer that sees the actor may call its authority. */
  final boolean anyone;

  private final Body<A> body;

  public ProcedureSource(
      Class<? super A> actorClass, String name, Body<A> body, String[] descriptions) {
    super(Declaration.Kind.RPC, actorClass, name, descriptions);
    this.body = body;
    route = Route.valueOf(Objects.requireNonNull(declaration.attributes().get("to")));
    anyone = "true".equals(declaration.attributes().get("anyone"));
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

  @SuppressWarnings("unchecked") // The caller has checked the actor's class.
  void run(Entry entry, @Nullable Connection caller, CallValues values) throws Exception {
    body.run((A) entry.actor(), caller, values.fields());
  }
}
