package dev.statecast.internal.call;

import dev.statecast.Connection;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.state.ActorRecord;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An RPC method, and the code that calls it. */
public abstract class ProcedureSource extends CallSource {
  /** Where the method runs. */
  enum Route {
    AUTHORITY,
    OWNER,
    OBSERVERS
  }

  final Route route;

  /** Whether every peer that sees the actor may call its authority. */
  public final boolean anyone;

  public ProcedureSource(Class<?> actorClass, String name, String[] descriptions) {
    super(Declaration.Kind.RPC, actorClass, name, descriptions);
    route = Route.valueOf(Objects.requireNonNull(declaration.attributes().get("to")));
    anyone = "true".equals(declaration.attributes().get("anyone"));
  }

  /** Calls the game's method on an actor of the class that declares it. */
  public abstract void run(ActorRecord record, @Nullable Connection caller, CallValues values)
      throws Exception;
}
