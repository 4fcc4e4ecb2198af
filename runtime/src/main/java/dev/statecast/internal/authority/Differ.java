package dev.statecast.internal.authority;

import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChangedRows;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.Context;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs the diff, stamps the rows that it finds changed, and tells their channels. Other threads
 * only compare: stamping and encoding stay on the game's thread, which keeps the bytes in one
 * order. Each layer has its own loop, so that a replicator need not know its subclasses.
 */
final class Differ {
  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final Journals journals;
  private final Context context;

  private final Scanners scanners;
  private final Consumer<LayerTable> publishing = this::publish;

  Differ(Environment env, Actors actors, Channels channels, Journals journals, int threads) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.journals = journals;
    scanners = new Scanners(threads);
    context = env.context;
  }

  void diff() {
    try {
      diffTables();
      actors.unspawned.report();
    } finally {
      journals.finish();
    }
  }

  private void diffTables() {
    actors.captures.beginDiff();
    List<ClassTable> tables = actors.tables;
    // The game's code may change any actor's fields, so all of it runs before any thread starts.
    diffTables(tables, /* scannable= */ false);
    if (!scanners.start(tables)) {
      diffTables(tables, /* scannable= */ true);
      return;
    }
    try {
      publishScans();
    } finally {
      scanners.stop();
    }
  }

  private void diffTables(List<ClassTable> tables, boolean scannable) {
    for (int i = 0; i < tables.size(); i++) {
      ClassTable table = tables.get(i);
      if (table.model.isScannable == scannable) {
        diffRows(table, 0, table.awake());
      }
    }
  }

  /** In their order, so that the bytes do not depend on which thread was faster. */
  private void publishScans() {
    for (int index = 0; index < scanners.count(); index++) {
      Scan scan = scanners.get(index);
      if (scanners.claimOrAwait(index)) {
        diffRows(scan.table, scan.firstRow, scan.endRow());
      } else {
        scan.replay(actors.changedRows, publishing);
      }
    }
  }

  private void diffRows(ClassTable table, int from, int to) {
    for (int first = from; first < to; first += ChangedRows.BATCH) {
      for (LayerTable layer : table.layers) {
        layer.diffBatch(first);
        publish(layer);
      }
    }
  }

  private void publish(LayerTable table) {
    ChangedRows changed = actors.changedRows;
    table.stampRows(changed, context.stamp);
    int next = 0;
    while (next < changed.count) {
      int row = changed.rows[next];
      ChannelState only = channels.byIndex(table.onlyChannel(row));
      if (only == null) {
        publishToAll(table, changed.rows, next, changed.masks[next]);
        next++;
      } else {
        next = publishRun(table, changed, next, only);
      }
    }
    changed.count = 0;
  }

  /** Publishes the rows from {@code first} on that are alike; returns the next. */
  private int publishRun(LayerTable table, ChangedRows changed, int first, ChannelState channel) {
    int end = table.endOfRun(changed, first);
    long mask = changed.masks[first] & table.publicMask;
    if (mask == 0) {
      return end;
    } else if (channel.membersStamp > env.sentStamp
        && hasEntrant(table, changed, first, end, channel)) {
      for (int i = first; i < end; i++) {
        publish(channel, table.onlySlot(changed.rows[i]), table, changed.rows, i, mask);
      }
      return end;
    }
    channel.changedStamp = context.stamp;
    table.stampSlots(changed.rows, first, end, channel.changes, context.stamp);
    journals.record(channel, table, changed.rows, first, end, mask);
    return end;
  }

  private boolean hasEntrant(
      LayerTable table, ChangedRows changed, int first, int end, ChannelState channel) {
    for (int i = first; i < end; i++) {
      if (channel.enteredStamp(table.onlySlot(changed.rows[i])) > env.sentStamp) {
        return true;
      }
    }
    return false;
  }

  private void publishToAll(LayerTable table, int[] rows, int at, long mask) {
    ActorRecord record = table.record(rows[at]);
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      if (!slot.isShown()) {
        continue;
      }
      if (slot.channel.isShared()) {
        publish(slot.channel, slot.index, table, rows, at, mask & table.publicMask);
      } else {
        slot.channel.noteChange(slot.index, context.stamp);
      }
    }
  }

  private void publish(
      ChannelState channel, int slot, LayerTable table, int[] rows, int at, long mask) {
    if (mask == 0) {
      return;
    }
    channel.stampChange(slot, context.stamp);
    // An actor that has just entered is sent whole.
    if (channel.membersStamp <= env.sentStamp || channel.enteredStamp(slot) <= env.sentStamp) {
      journals.record(channel, table, rows, at, at + 1, mask);
    }
  }
}
