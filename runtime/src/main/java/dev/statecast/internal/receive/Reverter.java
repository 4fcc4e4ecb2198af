package dev.statecast.internal.receive;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Objects;

/** Puts replicas' objects back to what their authority last sent. It runs no callback. */
public final class Reverter {
  private final Environment env;
  private final ReplicaFields fields;

  public Reverter(Environment env, Actors actors) {
    this.env = env;
    fields = new ReplicaFields(env, actors);
  }

  /** Reverts a replica with its descendants, but for those that run ahead. */
  public void revertFamily(ActorRecord top) {
    if (top.replica == null) {
      throw new IllegalArgumentException(top + " is this world's own; only a replica can revert");
    }
    for (ActorRecord record : top.family()) {
      if (record.replica != null && !record.replica.isAhead && record.actor != null) {
        revert(record);
      }
    }
  }

  public void revert(ActorRecord record) {
    // A set asks its actors for their hash codes, so such collections are written last.
    revert(record, /* hashed= */ false);
    revert(record, /* hashed= */ true);
  }

  /** A property that was never sent stays, unless it is a secret: those are zero or null. */
  public void revert(ActorRecord record, LayerView view, Field field) {
    Replica replica = Objects.requireNonNull(record.replica);
    Condition condition = view.condition(field);
    LayerTable table = record.layer(view.layer);
    Rows source = LayerView.isFrozen(condition, replica.owned) ? table.initial() : table;
    if (source.stamp(record.row, field) == 0 && condition != Condition.OWNER_ONLY) {
      return;
    }
    RowCursor from = RowCursor.of(source, env.context).at(record.row);
    // The caller may be a setter, in the middle of another replica's write.
    boolean wasTrusted = env.context.isTrusted;
    boolean rebuilds = env.context.rebuilds;
    env.context.rebuilds = true;
    env.context.trust(replica.upstream.isTrusted());
    try {
      fields.write(record, view.layer, field, from);
    } catch (Throwable thrown) {
      PropertyWriter.blame(record, field, thrown);
    } finally {
      env.context.rebuilds = rebuilds;
      env.context.trust(wasTrusted);
    }
  }

  private void revert(ActorRecord record, boolean hashed) {
    for (LayerView view : record.views()) {
      for (Field field : view.sentFields) {
        if (view.layer.hashesReference(field) == hashed) {
          revert(record, view, field);
        }
      }
    }
  }
}
