package dev.statecast.prediction.internal.history;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** What the histories of one world share. */
public final class Histories implements Handles {
  /** Restoring a reference to one of these keys gives its value instead. */
  public final IdentityHashMap<Object, Object> aliases = new IdentityHashMap<>();

  /** Copies exactly, and restores into the objects that were copied. */
  public final Context context;

  final Environment env;
  private final @Nullable MethodHandle[] copiers;
  private final Field[][] objectFields;

  public Histories(Environment env) {
    this.env = env;
    context = env.context.forkWithSecrets(this);
    context.keepsObjects = true;
    context.rebuilds = true;
    copiers = new MethodHandle[env.schema.classes.size()];
    objectFields = new Field[copiers.length][];
  }

  /** A cursor that copies a layer's words into these rows. */
  public WordCursor cursor(ClassModel layer, Rows rows) {
    MethodHandle copier = copiers[layer.index];
    if (copier == null) {
      copier = WordCursor.compile(layer);
      copiers[layer.index] = copier;
    }
    return new WordCursor(copier, rows, context);
  }

  Field[] objectFieldsOf(ClassModel layer) {
    if (objectFields[layer.index] == null) {
      objectFields[layer.index] =
          Arrays.stream(layer.layout.fields)
              .filter(field -> field.words == 0)
              .toArray(Field[]::new);
    }
    return objectFields[layer.index];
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
