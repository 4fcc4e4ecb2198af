package dev.statecast.prediction.internal.client;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.receive.Reverter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.history.Histories;
import dev.statecast.prediction.internal.history.WordCopy;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what steps write to replicas that are not predicted, such as the health of a bullet's
 * target. No rollback would, and no frame does if the authority disagrees.
 */
final class StrayWrites {
  /** How much is compared in a tick, in plain properties. A larger world takes several ticks. */
  private static final int BUDGET = 8192;

  private static final int COST_OF_COMPOSITE = 32;

  private final Environment env;
  private final Actors actors;
  private final Histories histories;
  private final Reverter reverter;
  private final Context context;
  private final @Nullable WordCopy[] copies;
  private int table;
  private int row;

  /** How many more actors may have been written to since they were compared. */
  private int unchecked;

  StrayWrites(Parts parts) {
    env = parts.engine.env;
    actors = parts.engine.actors;
    histories = parts.histories;
    reverter = new Reverter(env, actors);
    context = env.context.fork(env.context.handles);
    copies = new WordCopy[env.schema.classes.size()];
  }

  void noteSteps() {
    unchecked = actors.count();
  }

  void sweep() {
    unchecked = Math.min(unchecked, actors.count());
    for (int cost = 0; cost < BUDGET && unchecked > 0; ) {
      if (row >= actors.tables.get(table).size()) {
        table = (table + 1) % actors.tables.size();
        row = 0;
        cost++;
      } else {
        unchecked--;
        cost += 1 + check(actors.tables.get(table).record(row++));
      }
    }
  }

  private int check(ActorRecord record) {
    Replica replica = record.replica;
    if (replica == null
        || replica.isAhead
        || replica.queued
        || replica.lacksAssetsIn != null
        || !replica.upstream.isTrusted()
        || record.isDelegated
        || record.actor == null) {
      return 0;
    }
    int cost = 0;
    for (LayerView view : replica.views) {
      cost += check(record, replica, view);
    }
    return cost;
  }

  private int check(ActorRecord record, Replica replica, LayerView view) {
    LayerTable table = record.layer(view.layer);
    Rows copy = copyWords(record.actor(), view.layer);
    if (copy == null) {
      return 0;
    }
    int cost = 0;
    for (Field field : view.liveFields(replica.owned)) {
      boolean isGames = view.condition(field) == Condition.SKIP_OWNER && replica.predicts();
      if (isGames || table.stamp(record.row, field) == 0) {
        continue;
      } else if (field.words == 0) {
        env.readQuietly(record.actor(), view.layer, field, copy, context);
      }
      cost += field.codec instanceof CompositeCodec ? COST_OF_COMPOSITE : 1;
      if (!table.sameValue(record.row, field, copy, 0)) {
        reverter.revert(record, view, field);
      }
    }
    return cost;
  }

  /** Null if a getter throws, as one may on a replica that nothing else reads. */
  private @Nullable Rows copyWords(Object actor, ClassModel layer) {
    WordCopy copy = copies[layer.index];
    if (copy == null) {
      copy = new WordCopy(histories, layer);
      copies[layer.index] = copy;
    }
    try {
      copy.take(actor);
      return copy.row();
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
      return null;
    }
  }
}
