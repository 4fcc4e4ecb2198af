package dev.statecast.prediction.internal.history;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The histories of one world's predicted actors. */
public final class Histories implements Handles {
  /** Restoring a reference to one of these keys gives its value instead. */
  public final IdentityHashMap<Object, Object> aliases = new IdentityHashMap<>();

  /** Copies exactly, and restores into the objects that were copied. */
  public final Context context;

  private final Environment env;

  /** By a class's index. */
  private final @Nullable ClassHistory[] classes;

  private final List<ClassHistory> inUse = new ArrayList<>();

  public Histories(Environment env) {
    this.env = env;
    context = env.context.forkWithSecrets(this);
    context.keepsObjects = true;
    context.rebuilds = true;
    context.isRedirected = handle -> aliases.containsKey(handle.actor);
    classes = new ClassHistory[env.schema.classes.size()];
  }

  /**
   * The actor is recorded with all others until its history is closed. That keeps {@code steps}
   * steps: a power of two, which may change only while no history is open.
   */
  public ActorHistory open(ClassModel model, Object actor, int steps) {
    ClassHistory table = classes[model.index];
    if (table == null || table.steps() != steps) {
      inUse.remove(table);
      table = new ClassHistory(env, context, model, steps);
      classes[model.index] = table;
      inUse.add(table);
    }
    return table.add(actor);
  }

  /** Keeps every actor as it is now, as its state after a step. */
  public void record(long step) {
    for (int i = 0; i < inUse.size(); i++) {
      inUse.get(i).record(step);
    }
  }

  @Override
  public Handle ofActor(Object actor) {
    return new Handle(NetId.NONE, actor);
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    return aliases.isEmpty() ? handle.actor : aliases.getOrDefault(handle.actor, handle.actor);
  }
}
