package dev.statecast.benchmarks.rollback;

import java.util.zip.CRC32C;

/** A history as a GGPO game has it: a snapshot after each step, in a ring of reused buffers. */
final class SnapshotRing implements History {
  /** As few as will do, for the cache's sake. */
  static final int SLOTS = DEPTH + 1;

  /** A serializer, with a buffer for each slot. */
  interface Snapshots {
    void save(int slot);

    /** Copies into the objects that were saved. */
    void load(int slot);

    byte[] bytes(int slot);

    int length(int slot);
  }

  private final Snapshots snapshots;
  private final CRC32C crc = new CRC32C();
  private int latest;
  private int confirmed;

  SnapshotRing(Snapshots snapshots) {
    this.snapshots = snapshots;
    snapshots.save(0);
  }

  @Override
  public void record() {
    latest = (latest + 1) % SLOTS;
    snapshots.save(latest);
  }

  @Override
  public void goBack() {
    latest = confirmed;
    snapshots.load(latest);
  }

  @Override
  public long confirmNext() {
    confirmed = (confirmed + 1) % SLOTS;
    crc.reset();
    crc.update(snapshots.bytes(confirmed), 0, snapshots.length(confirmed));
    return crc.getValue();
  }
}
