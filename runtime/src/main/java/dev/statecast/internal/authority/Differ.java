package dev.statecast.internal.authority;

import dev.statecast.generated.Fields;
import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ActorRecord.Stage;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChangedRows;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the diff, stamps the rows that it finds changed, and tells their channels. Other threads
 * only compare: stamping and encoding stay on the game's thread, which keeps the bytes in one
 * order. Each layer has its own loop, so that a replicator need not know its subclasses.
 */
public final class Differ {
  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final Journals journals;
  private final ReferenceTracker targets;
  private final Scanners scanners;

  /** Actors that have not been diffed yet. */
  private List<ActorRecord> fresh = new ArrayList<>();

  public Differ(
      Environment env,
      Actors actors,
      Channels channels,
      ReferenceTracker targets,
      Journals journals,
      int threads) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.journals = journals;
    scanners = new Scanners(threads);
    this.targets = targets;
  }

  /** Takes in an actor that has just been spawned. */
  void add(ActorRecord record) {
    record.table.stampNew(record.row, env.context.stamp);
    if (env.isolation == null) {
      fresh.add(record);
    }
  }

  void diff() {
    // Frames may have been applied since the spawn, and its first values are to share one stamp.
    for (int i = 0; i < fresh.size(); i++) {
      if (fresh.get(i).stage == Stage.NEW) {
        fresh.get(i).table.stampNew(fresh.get(i).row, env.context.stamp);
      }
    }
    env.diffing = true;
    try {
      diffTables();
      actors.unspawned.report();
      for (int i = 0; i < fresh.size(); i++) {
        goLive(fresh.get(i));
      }
    } finally {
      env.diffing = false;
    }
    boolean wasBurst = fresh.size() > Growth.BURST;
    fresh.removeIf(record -> record.stage != Stage.NEW);
    fresh = wasBurst ? new ArrayList<>(fresh) : fresh;
  }

  /** Brings one actor's rows up to its object, between two diffs. */
  public void captureNow(ActorRecord record) {
    env.diffing = true;
    try {
      for (ActorProperty property : ActorProperty.of(record, view -> view.ownerFields)) {
        record.layer(property.layer()).capture(record.row, property.field());
      }
      goLive(record);
    } finally {
      env.diffing = false;
    }
  }

  /** Takes the values that peers keep from an actor's first send. */
  public void freeze(ActorRecord record) {
    if (!record.model().freezes) {
      return;
    }
    for (ActorProperty property : ActorProperty.of(record, view -> view.frozenFields)) {
      Rows initial = record.layer(property.layer()).initial();
      // A restored actor may have been given its first values already.
      if (record.isDelegated || initial.stamp(record.row, property.field()) == 0) {
        Fields to = RowCursor.of(initial, env.context).at(record.row);
        actors.captures.capture(record, property.layer(), property.field(), initial, to);
      }
    }
    targets.track(record);
  }

  /** A released component has no object, and stays new in case it comes back. */
  private void goLive(ActorRecord record) {
    if (record.stage == Stage.NEW && record.actor != null) {
      freeze(record);
      record.stage = Stage.LIVE;
    }
  }

  private void diffTables() {
    actors.captures.beginDiff();
    try {
      // The game's code may change any actor's fields, so all of it runs before any thread starts.
      diffTables(/* scannable= */ false);
      if (scanners.start(actors.tables)) {
        scanners.finish(this);
      } else {
        diffTables(/* scannable= */ true);
      }
    } finally {
      journals.finish();
    }
  }

  private void diffTables(boolean scannable) {
    for (int i = 0; i < actors.tables.size(); i++) {
      ClassTable table = actors.tables.get(i);
      int end = table.model.isScannable == scannable ? table.awake() : 0;
      for (int first = 0; first < end; first += ChangedRows.BATCH) {
        diffBatch(table, first);
      }
    }
  }

  void diffBatch(ClassTable table, int firstRow) {
    for (LayerTable layer : table.layers) {
      layer.diffBatch(firstRow);
      publish(layer, layer.changedRows);
    }
  }

  /** Takes the changes of one layer in one batch. */
  void publish(LayerTable table, ChangedRows changed) {
    if (changed.count == 0) {
      return;
    }
    table.stampRows(changed);
    journals.begin(table, changed);
    for (int next = 0; next < changed.count; ) {
      ChannelState only = channels.byIndex(table.onlyChannel(changed.rows[next]));
      int end = only == null ? next : table.stampRun(changed, next, only, env.sentStamp);
      if (only != null && end > next) {
        journals.record(only, table, changed, next, end);
      } else {
        publishToAll(table, changed, end++);
      }
      next = end;
    }
  }

  private void publishToAll(LayerTable table, ChangedRows changed, int at) {
    boolean isPublic = (changed.masks[at] & table.view.publicMask) != 0;
    ActorRecord record = table.record(changed.rows[at]);
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      ChannelState channel = slot.channel;
      if (slot.isShown() && !channel.isShared()) {
        channel.noteChange(slot.index, env.context.stamp);
      } else if (slot.isShown() && isPublic) {
        channel.stampChange(slot.index, env.context.stamp);
        // An actor that has just entered is sent whole.
        if (!channel.hasEnteredAfter(env.sentStamp, slot.index)) {
          journals.record(channel, table, changed, at, at + 1);
        }
      }
    }
  }
}
