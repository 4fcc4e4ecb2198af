package dev.statecast.internal.world;

import dev.statecast.internal.value.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs the diff, stamps the rows that it finds changed, and tells their channels. */
final class Publisher {
  private final Engine engine;
  private final Context context;

  /** The journals that hold rows which they have yet to write. */
  private final List<Journal> journals = new ArrayList<>();

  private final Scanners scanners;
  private final Consumer<LayerTable> publishing = this::publish;

  Publisher(Engine engine) {
    scanners = new Scanners(engine.diffThreads);
    this.engine = engine;
    context = engine.context;
  }

  void diff() {
    try {
      diffTables();
      engine.actors.unspawned.report(engine.warnings);
    } finally {
      journals.forEach(Journal::finish);
      journals.clear();
    }
  }

  private void diffTables() {
    engine.actors.captures.beginDiff();
    List<ClassTable> tables = engine.actors.tables;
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
        scan.replay(engine.actors.changedRows, publishing);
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
    ChangedRows changed = engine.actors.changedRows;
    table.stampRows(changed, context.stamp);
    int next = 0;
    while (next < changed.count) {
      int row = changed.rows[next];
      Fanout only = engine.channels.byIndex(table.onlyChannel(row));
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
  private int publishRun(LayerTable table, ChangedRows changed, int first, Fanout channel) {
    int end = table.endOfRun(changed, first);
    long mask = changed.masks[first] & table.publicMask;
    if (mask == 0) {
      return end;
    } else if (channel.membersStamp > engine.sentStamp
        && hasEntrant(table, changed, first, end, channel)) {
      for (int i = first; i < end; i++) {
        publish(channel, table.onlySlot(changed.rows[i]), table, changed.rows, i, mask);
      }
      return end;
    }
    channel.changedStamp = context.stamp;
    table.stampSlots(changed.rows, first, end, channel.changes, context.stamp);
    record(channel.journal, table, changed.rows, first, end, mask);
    return end;
  }

  private boolean hasEntrant(
      LayerTable table, ChangedRows changed, int first, int end, Fanout channel) {
    for (int i = first; i < end; i++) {
      if (channel.enteredStamp(table.onlySlot(changed.rows[i])) > engine.sentStamp) {
        return true;
      }
    }
    return false;
  }

  private void publishToAll(LayerTable table, int[] rows, int at, long mask) {
    Entry entry = table.entry(rows[at]);
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      if (seat.slot == Seat.HIDDEN) {
        continue;
      }
      if (seat.channel.kind == Fanout.Kind.SHARED) {
        publish(seat.channel, seat.slot, table, rows, at, mask & table.publicMask);
      } else {
        seat.channel.noteChange(seat.slot, context.stamp);
      }
    }
  }

  private void publish(Fanout channel, int slot, LayerTable table, int[] rows, int at, long mask) {
    if (mask == 0) {
      return;
    }
    channel.stampChange(slot, context.stamp);
    // An actor that has just entered is sent whole.
    if (channel.membersStamp <= engine.sentStamp
        || channel.enteredStamp(slot) <= engine.sentStamp) {
      record(channel.journal, table, rows, at, at + 1, mask);
    }
  }

  private void record(Journal journal, LayerTable table, int[] rows, int from, int to, long mask) {
    if (journal.holdsAllAfter(engine.sentStamp)) {
      boolean isListed = journal.isUnfinished();
      journal.add(table, rows, from, to, mask, engine.columns);
      if (!isListed && journal.isUnfinished()) {
        journals.add(journal);
      }
    }
  }
}
