package dev.statecast.internal.state;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what constructors do to the actors that they are given. {@code Bullet(Ship ship)} may take
 * one of the ship's rounds, which the ship's own values have counted already.
 */
final class ArgumentActors {
  private record Copy(Object actor, ClassModel layer, Rows rows) {}

  private final Environment env;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Copy> copies = new ArrayList<>();
  private final Context context;

  ArgumentActors(Environment env) {
    this.env = env;
    context = env.context.fork(new ObjectHandles());
  }

  /** Copies an actor's properties, and those of the actors that its plain references name. */
  void protect(Object actor) {
    int first = copies.size();
    copy(actor);
    for (Copy each : new ArrayList<>(copies.subList(first, copies.size()))) {
      for (Field field : each.layer.referenceFields) {
        if (each.rows.object(0, field) instanceof Handle handle && handle.actor != null) {
          copy(handle.actor);
        }
      }
    }
  }

  private void copy(Object actor) {
    ClassModel model = seen.add(actor) ? modelOf(actor) : null;
    for (LayerView view : model == null ? new LayerView[0] : model.views) {
      Copy copy = new Copy(actor, view.layer, new Rows(view.layer.layout, 2));
      read(copy, 0);
      copies.add(copy);
    }
  }

  private @Nullable ClassModel modelOf(Object actor) {
    try {
      return env.schema.require(actor.getClass());
    } catch (IllegalArgumentException isNoActor) {
      return null;
    }
  }

  private void read(Copy copy, int row) {
    for (Field field : copy.rows.layout.fields) {
      try {
        copy.layer.layer.read(copy.actor, field.index, RowCursor.of(copy.rows, context).at(row));
      } catch (RuntimeException unreadable) {
        // A getter may need values that have yet to be written.
        copy.rows.unset(row, field);
      }
    }
  }

  /** Sets back each property that has changed since it was copied. */
  void restore() {
    for (Copy copy : copies) {
      read(copy, 1);
      for (Field field : copy.rows.layout.fields) {
        try {
          if (copy.rows.stamp(0, field) != 0 && !copy.rows.sameValue(0, field, copy.rows, 1)) {
            RowCursor.of(copy.rows, context)
                .at(0)
                .writeTo(copy.actor, copy.layer.layer, field.index);
          }
        } catch (RuntimeException thrown) {
          env.failures.add("cannot undo a constructor's change to " + field.path, thrown);
        }
      }
    }
  }
}
