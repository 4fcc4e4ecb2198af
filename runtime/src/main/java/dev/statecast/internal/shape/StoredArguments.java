package dev.statecast.internal.shape;

import dev.statecast.internal.construct.Instantiator;
import dev.statecast.internal.value.Context;

/**
 * A constructor's arguments that are built from rows. Its user sets {@link Context#omitsAbsent}
 * back once the object is whole.
 */
public abstract class StoredArguments implements Instantiator.Arguments {
  final Context context;
  private final int nullsBefore;

  protected StoredArguments(Context context) {
    this.context = context;
    nullsBefore = context.nullReferences;
  }

  @Override
  public final boolean isTrusted() {
    return context.isTrusted;
  }

  @Override
  public final boolean omitAbsentActors() {
    return context.nullReferences != nullsBefore && AbsentActors.startOmitting(context);
  }
}
