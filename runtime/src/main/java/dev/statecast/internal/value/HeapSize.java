package dev.statecast.internal.value;

import dev.statecast.internal.wire.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that a stored value takes, together with the Java objects that are built from
 * it. Decoding a whole value into an empty row charges a {@link HeapBudget} exactly this much, and
 * decoding a change charges at least what the estimate grows by.
 */
public final class HeapSize {
  static final int BOX = 24;

  /** A handle, and the world's record of who holds it. */
  static final int REFERENCE = 160;

  /** {@link Rows}, the headers of its arrays, its cursor and the header of the Java object. */
  static final int ROWS = 144;

  static final int MAP = 320;

  /** What the hash tables and lists of a map keep of an entry that has gone. */
  static final int BUCKET = 24;

  /** A {@link MapEntry}, the headers of its arrays, and its nodes in both maps. */
  private static final int ENTRY = 208;

  private static final int ARRAY = 24;

  private HeapSize() {}

  /** What the values of a row hold, without the row itself. It takes time for every element. */
  public static long of(Rows rows, int row) {
    long bytes = 0;
    for (Field field : rows.layout.fields) {
      bytes += of(rows, row, field);
    }
    return bytes;
  }

  /** What one value holds, without its place in the row. */
  public static long of(Rows rows, int row, Field field) {
    return field.words == 0 ? of(rows.object(row, field)) : 0;
  }

  /** One row of a layout: its stamps, and its values both as stored and in Java. */
  public static long ofRow(Layout layout) {
    return (layout.fields.length + 2L * (layout.wordsPerRow + layout.objectsPerRow))
        * Integer.BYTES;
  }

  static long ofEntry(Layout layout) {
    return ENTRY + BUCKET + ofRow(layout);
  }

  static long ofTombstone(Layout layout) {
    return ENTRY + ofRow(layout);
  }

  /** One character beyond Latin-1 makes each of them take two bytes. */
  static long ofString(long utf8Bytes) {
    return 2 * (ARRAY + utf8Bytes);
  }

  /** The game is given a copy. */
  static long ofBytes(int length) {
    return 2L * (ARRAY + length);
  }

  private static long of(@Nullable Object value) {
    if (value instanceof Composite composite) {
      return composite.heapSize();
    } else if (value instanceof String text) {
      return ofString(Utf8.length(text));
    } else if (value instanceof byte[] bytes) {
      return ofBytes(bytes.length);
    } else if (value instanceof Handle) {
      return REFERENCE;
    }
    return value == null ? 0 : BOX;
  }
}
