package dev.statecast.prediction.internal.rewind;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Session;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.value.Field;
import dev.statecast.prediction.internal.ActorTypes;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.history.Histories;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the past of the rewindable actors, and shows it in their objects for a moment. */
public final class Rewinder implements Leaves.Editor {
  private static final Duration DEFAULT_LIMIT = Duration.ofMillis(600);
  private static final Duration LONGEST_LIMIT = Duration.ofSeconds(5);

  /** A world that sends very often must not keep a snapshot of each send. */
  private static final long LEAST_INTERVAL_NANOS = 4_000_000;

  private final Environment env;
  private final Actors actors;
  private final Histories histories;
  private final boolean[] isRewindable;
  private final @Nullable TableHistory[] tables;
  private final @Nullable Overrides[] overrides;
  private final List<Overrides> everyOverride = new ArrayList<>();
  private long limitNanos = DEFAULT_LIMIT.toNanos();
  private long recordedNanos = -LEAST_INTERVAL_NANOS;
  private boolean isRewound;

  // The property that is being shown: its leaves in two snapshots, and how far between them.
  private long[] from = {};
  private long[] to = {};
  private int fromStart;
  private int toStart;
  private double share;
  private final long[] word = new long[1];

  public Rewinder(Parts parts) {
    env = parts.engine.env;
    actors = parts.engine.actors;
    histories = parts.histories;
    isRewindable = new boolean[env.schema.classes.size()];
    tables = new TableHistory[isRewindable.length];
    overrides = new Overrides[isRewindable.length];
    for (ClassModel model : env.schema.classes) {
      isRewindable[model.index] = parts.methods.of(model).length > 0;
    }
  }

  public void include(Class<?> type) {
    for (ClassModel model : ActorTypes.within(env.schema, type)) {
      isRewindable[model.index] = true;
    }
  }

  public void setLimit(Duration limit) {
    if (limit.isNegative() || limit.compareTo(LONGEST_LIMIT) > 0) {
      throw new IllegalArgumentException("the rewind must be from zero to 5 seconds: " + limit);
    }
    limitNanos = limit.toNanos();
  }

  /** Call it after each send. */
  public void record() {
    if (limitNanos == 0 || env.nowNanos - recordedNanos < LEAST_INTERVAL_NANOS) {
      return;
    }
    recordedNanos = env.nowNanos;
    for (int i = 0; i < actors.tables.size(); i++) {
      ClassTable table = actors.tables.get(i);
      if (isRewindable[table.model.index]) {
        TableHistory history = tables[table.model.index];
        history = history != null ? history : new TableHistory(table);
        tables[table.model.index] = history;
        history.record(env.nowNanos, env.nowNanos - limitNanos);
      }
    }
  }

  /** Runs a query with the actors as they were in a view. */
  public <T> @Nullable T rewind(View view, Supplier<@Nullable T> query) {
    if (isRewound || limitNanos == 0) {
      return query.get();
    }
    isRewound = true;
    try {
      if (env.partition == null) {
        showOutside(view);
      } else {
        showPartition(env.partition, view);
      }
      return query.get();
    } finally {
      everyOverride.forEach(Overrides::restore);
      isRewound = false;
    }
  }

  @Override
  public long edit(Field leaf, int index, long bits) {
    return Leaves.blend(leaf, from[fromStart + index], to[toStart + index], share);
  }

  private void showOutside(View view) {
    for (TableHistory history : tables) {
      if (history != null) {
        long nanos = shownNanos(view, history);
        int index = history.indexAt(nanos);
        for (int row = 0; row < history.table.size(); row++) {
          if (history.table.record(row).partition() == null) {
            showUnlessPredicted(history, index, nanos, history.table.record(row), view);
          }
        }
      }
    }
  }

  private void showPartition(Partition partition, View view) {
    for (ActorRecord record : Actors.in(partition)) {
      TableHistory history = tables[record.model().index];
      if (history != null) {
        long nanos = shownNanos(view, history);
        showUnlessPredicted(history, history.indexAt(nanos), nanos, record, view);
      }
    }
  }

  private long shownNanos(View view, TableHistory history) {
    return Math.max(view.nanosOf(history.table.model), env.nowNanos - limitNanos);
  }

  private void showUnlessPredicted(
      TableHistory history, int index, long nanos, ActorRecord record, View view) {
    if (record.actor != null && record.isPresent() && !view.predicts(record)) {
      try {
        long lag = lagOf(record);
        show(history, lag == 0 ? index : history.indexAt(nanos + lag), nanos + lag, record);
      } catch (Throwable thrown) {
        env.failures.add("cannot rewind " + record, thrown);
      }
    }
  }

  /** How much later another server's values come here. The client has them straight from there. */
  private long lagOf(ActorRecord record) {
    if (!record.isFromPartner()) {
      return 0;
    }
    Session session = ((Peer) Objects.requireNonNull(record.source())).session;
    long arrived = (long) (session.playback.read(env.nowNanos / 1e6) * 1e6);
    return Math.max(0, session.heartbeat.remoteNanos(env.nowNanos) - arrived);
  }

  /** An actor that came after the time is shown as it was first sent. */
  private void show(TableHistory history, int index, long nanos, ActorRecord record)
      throws Throwable {
    int first = index;
    while (first < history.size() && history.get(first).members.rowOf(record) < 0) {
      first++;
    }
    if (first == history.size()) {
      return;
    }
    TableSnapshot before = history.get(first);
    TableSnapshot after = history.get(Math.min(first + 1, history.size() - 1));
    after = after.members.rowOf(record) < 0 ? before : after;
    share =
        after == before
            ? 0
            : Math.max(0, (double) (nanos - before.nanos) / (after.nanos - before.nanos));
    int beforeRow = before.members.rowOf(record);
    int afterRow = after.members.rowOf(record);
    int composite = 0;
    for (LayerView view : record.model().views) {
      Overrides shown = overridesOf(view.layer);
      shown.words.take(record.actor());
      for (Field field : view.publicFields) {
        if (field.words > 0) {
          long past = before.bits(view.layer, beforeRow, field);
          showWord(
              shown,
              record,
              field,
              Leaves.blend(field, past, after.bits(view.layer, afterRow, field), share));
        }
      }
      for (Field field : history.composites[view.layer.depth]) {
        int cells = history.compositesPerRow;
        int count =
            select(before, beforeRow * cells + composite, after, afterRow * cells + composite);
        shown.show(record.actor(), field, count, this);
        composite++;
      }
    }
  }

  private void showWord(Overrides shown, ActorRecord record, Field field, long past) {
    if (past != shown.words.row().bits(0, field)) {
      word[0] = past;
      from = word;
      to = word;
      fromStart = 0;
      toStart = 0;
      shown.show(record.actor(), field, 1, this);
    }
  }

  /** Points at the leaves of one property, and returns how many it had. */
  private int select(TableSnapshot before, int beforeCell, TableSnapshot after, int afterCell) {
    from = before.leaves.bits;
    fromStart = before.starts.get(beforeCell);
    int count = before.starts.get(beforeCell + 1) - fromStart;
    boolean isAlike = after.starts.get(afterCell + 1) - after.starts.get(afterCell) == count;
    to = isAlike ? after.leaves.bits : from;
    toStart = isAlike ? after.starts.get(afterCell) : fromStart;
    return count;
  }

  private Overrides overridesOf(ClassModel layer) {
    Overrides known = overrides[layer.index];
    if (known == null) {
      known = new Overrides(env, histories, layer);
      overrides[layer.index] = known;
      everyOverride.add(known);
    }
    return known;
  }
}
