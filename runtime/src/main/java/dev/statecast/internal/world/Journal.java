package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * A channel's changes since the last send, already in each encoding that a subscriber wants. A diff
 * writes each row here while it is in the cache, which is several times cheaper than finding it
 * again by its stamps. It is only a shortcut for subscribers that are up to date: when it is not
 * whole, the stamps serve.
 */
final class Journal {
  /** Fewer rows are quicker to encode one by one. */
  private static final int MIN_FLOAT_RUN = 4;

  private @Nullable WireWriter protobuf;
  private @Nullable WireWriter packed;
  private @Nullable RunWriter runs;

  /** The encodings, as bits, that it has now and that it is to have from its next start. */
  private int held;

  private int wanted;

  /** The send after which it was started, or 0 if it has missed a change. */
  private int startedAfter;

  void want(Encoding encoding) {
    wanted |= encoding.bit();
  }

  /** Starts afresh, because a subscriber will want the changes that follow this send. */
  void start(int sentStamp) {
    startedAfter = sentStamp;
    held = wanted;
    wanted = 0;
    if (protobuf != null) {
      protobuf.reset();
    }
    if (packed != null) {
      packed.reset();
    }
  }

  void abandon() {
    startedAfter = 0;
  }

  boolean holdsAllAfter(int sentStamp) {
    return startedAfter == sentStamp && sentStamp != 0;
  }

  boolean has(Encoding encoding) {
    return (held & encoding.bit()) != 0;
  }

  /** Whether rows have been added that only {@link #finish} will write. */
  boolean isUnfinished() {
    return runs != null && !runs.isEmpty();
  }

  /** Adds the same properties of some rows, whose NetIds have one connection id. */
  void add(LayerTable table, int[] rows, int from, int to, long properties, PackedColumns columns) {
    if (has(Encoding.PACKED)) {
      runs = runs == null ? new RunWriter(columns) : runs;
      runs.add(entries(Encoding.PACKED), table, rows, from, to, properties, startedAfter);
    }
    if (has(Encoding.PROTOBUF)) {
      addMapEntries(entries(Encoding.PROTOBUF), table, rows, from, to, properties);
    }
  }

  /** Ends a diff, after which rows may move. */
  void finish() {
    if (runs != null) {
      runs.finish(entries(Encoding.PACKED));
    }
  }

  WireWriter entries(Encoding encoding) {
    if (encoding == Encoding.PACKED) {
      packed = packed == null ? new WireWriter() : packed;
      return packed;
    }
    protobuf = protobuf == null ? new WireWriter() : protobuf;
    return protobuf;
  }

  private void addMapEntries(
      WireWriter out, LayerTable table, int[] rows, int from, int to, long properties) {
    if (to - from >= MIN_FLOAT_RUN
        && NetId.connectionId(table.netId(rows[from])) != 0
        && (properties & ~table.model.shortFloats) == 0) {
      FloatEntries.write(out, table, rows, from, to, properties);
      return;
    }
    for (int i = from; i < to; i++) {
      int row = rows[i];
      LayerEntries.write(out, table.model, table.netId(row), table, row, properties, startedAfter);
    }
  }
}
