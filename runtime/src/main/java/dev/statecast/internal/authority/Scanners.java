package dev.statecast.internal.authority;

import dev.statecast.internal.state.ChangedRows;
import dev.statecast.internal.state.ClassTable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Shares the scans of a large world between the game's thread and the common pool. Each thread
 * claims the next that is free, so a pool that is busy delays nothing: the game's thread waits only
 * for a scan that is under way.
 */
final class Scanners {
  /** Waking a thread takes about as long as diffing this many actors. */
  private static final int MIN_ROWS = 8192;

  /** About the time of one scan. A helper that takes longer has probably lost its processor. */
  private static final int SPINS = 20_000;

  private static final long NAP_NANOS = 20_000;

  private final int helperCount;
  private final List<Scan> scans = new ArrayList<>();
  private final List<Helper> helpers = new ArrayList<>();

  /** How many of the last scans nobody has claimed. Setting it publishes the world to helpers. */
  private final AtomicInteger unclaimed = new AtomicInteger();

  private int count;

  Scanners(int threads) {
    helperCount = threads - 1;
  }

  /** Starts on the tables that can be scanned, or returns false if that would not pay. */
  boolean start(List<ClassTable> tables) {
    int rows = 0;
    for (int i = 0; i < tables.size(); i++) {
      rows += tables.get(i).model.isScannable ? tables.get(i).awake() : 0;
    }
    if (helperCount == 0 || rows < MIN_ROWS) {
      return false;
    }
    count = 0;
    for (int i = 0; i < tables.size(); i++) {
      ClassTable table = tables.get(i);
      for (int first = 0;
          table.model.isScannable && first < table.awake();
          first += ChangedRows.BATCH) {
        if (count == scans.size()) {
          scans.add(new Scan(table));
        }
        scans.get(count++).plan(table, first);
      }
    }
    unclaimed.set(count);
    for (int i = 0; i < Math.min(helperCount, rows / MIN_ROWS); i++) {
      if (i == helpers.size()) {
        helpers.add(new Helper());
      }
      helpers.get(i).call();
    }
    return true;
  }

  /**
   * Has the differ publish every scan in order, so that the bytes do not depend on which thread was
   * faster. Returns when no other thread touches the world any more.
   */
  void finish(Differ differ) {
    try {
      for (int index = 0; index < count; index++) {
        Scan scan = scans.get(index);
        if (unclaimed.compareAndSet(count - index, count - index - 1)) {
          scan.isDone = true;
          differ.diffBatch(scan.table, scan.firstRow);
        } else {
          await(index);
          scan.replay(differ);
        }
      }
    } finally {
      for (int index = count - unclaimed.getAndSet(0) - 1; index >= 0; index--) {
        await(index);
      }
    }
  }

  private void await(int index) {
    for (int spins = 0; !scans.get(index).isDone; spins++) {
      if (!scanNext() && spins > SPINS) {
        LockSupport.parkNanos(NAP_NANOS);
      }
    }
  }

  private boolean scanNext() {
    int left = unclaimed.get();
    if (left > 0 && unclaimed.compareAndSet(left, left - 1)) {
      scans.get(count - left).run();
    }
    return left > 0;
  }

  /** A task that never completes, so that it can be handed in again with no garbage. */
  @SuppressWarnings("serial") // It is never serialized.
  private final class Helper extends ForkJoinTask<Void> {
    private volatile boolean isQueued;

    void call() {
      if (!isQueued) {
        isQueued = true;
        ForkJoinPool.commonPool().execute(this);
      }
    }

    @Override
    protected boolean exec() {
      isQueued = false;
      while (scanNext()) {}
      return false;
    }

    @Override
    public @Nullable Void getRawResult() {
      return null;
    }

    @Override
    protected void setRawResult(Void value) {}
  }
}
