package dev.statecast.internal.encoding;

import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.wire.WireWriter;
import java.nio.ByteBuffer;

/**
 * Encodes rows in which the same floats, and nothing else, have changed. Moving is what actors
 * mostly do, and then their map entries differ only in the key and the values: the rest is copied
 * from the first, and each float is filled in down its column.
 */
final class FloatEntries {
  /** The tag and the length of a state, and the tag and the four bytes of a float. */
  private static final int STATE_HEAD_BYTES = 2;

  private static final int FLOAT_BYTES = 5;

  private FloatEntries() {}

  /**
   * Writes the changed rows from {@code from} to {@code to}, whose NetIds must all have the same
   * connection id, which is not 0. Their keys then differ only in the first three bytes.
   */
  static void write(WireWriter out, LayerTable table, int[] rows, int from, int to, long floats) {
    int start = out.size();
    int netId = table.netId(rows[from]);
    LayerEntries.write(out, table.model, netId, table, rows[from], floats, 0);
    int length = out.size() - start;
    int value = start + length - FLOAT_BYTES * Long.bitCount(floats) + 1;
    int key = value - 1 - STATE_HEAD_BYTES - WireWriter.varintLength(netId);
    ByteBuffer bytes = out.repeat(start, to - from);
    int kept = bytes.getInt(key) & 0xFF80_8080;
    for (int i = from + 1, at = key + length; i < to; i++, at += length) {
      int id = table.netId(rows[i]);
      bytes.putInt(at, kept | (id & 0x7F) | (id & 0x3F80) << 1 | (id & 0x1F_C000) << 2);
    }
    int[] words = table.words();
    int width = table.layout.wordsPerRow;
    for (long rest = floats; rest != 0; rest &= rest - 1, value += FLOAT_BYTES) {
      int offset = table.layout.fields[Long.numberOfTrailingZeros(rest)].offset;
      for (int i = from + 1, at = value + length; i < to; i++, at += length) {
        bytes.putInt(at, words[rows[i] * width + offset]);
      }
    }
  }
}
