package dev.statecast.internal.encoding;

import dev.statecast.internal.wire.WireWriter;

/** What has been encoded of one channel in one encoding, for its subscribers to share. */
public final class Journal {
  /** The changes since the last send. */
  public final WireWriter changes = new WireWriter();

  public final SharedUpdates shared = new SharedUpdates();
  final StateWriter writer;

  /** Whether the writer may hold rows that are not in {@link #changes} yet. */
  boolean isUnfinished;

  Journal(StateWriter writer) {
    this.writer = writer;
  }
}
