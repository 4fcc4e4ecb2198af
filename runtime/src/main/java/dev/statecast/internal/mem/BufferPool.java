package dev.statecast.internal.mem;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Spare buffers by size, kept only while traffic needs them. Not thread-safe. */
final class BufferPool {
  /** A buffer that nobody takes for one whole period is dropped. */
  static final long TRIM_PERIOD_NANOS = 5_000_000_000L;

  private static final int SMALLEST_SHIFT = 6;
  private static final int LARGEST_CAPACITY = 1 << 30;

  /** Shelf n holds buffers of 2^(n + SMALLEST_SHIFT) bytes. */
  private final List<Shelf> shelves = new ArrayList<>();

  private long trimmedAt = System.nanoTime();

  private static final class Shelf {
    final ArrayDeque<ByteBuffer> spare = new ArrayDeque<>(1);
    int fewestSinceTrim;
  }

  /** An empty buffer with room for the given bytes. */
  ByteBuffer take(int bytes) {
    if (bytes > LARGEST_CAPACITY) {
      return ByteBuffer.allocate(bytes);
    }
    int shift = shiftFor(bytes);
    Shelf shelf = shelf(shift);
    ByteBuffer buffer = shelf.spare.pollLast();
    shelf.fewestSinceTrim = Math.min(shelf.fewestSinceTrim, shelf.spare.size());
    return buffer != null ? buffer : ByteBuffer.allocate(1 << shift);
  }

  /** Takes back a buffer that {@link #take} gave out. */
  void give(ByteBuffer buffer) {
    if (buffer.capacity() <= LARGEST_CAPACITY) {
      ((Buffer) buffer).clear();
      shelf(shiftFor(buffer.capacity())).spare.add(buffer);
    }
  }

  /** Once a period, drops the buffers that lay unused all through it. */
  void trim(long nowNanos) {
    if (nowNanos - trimmedAt < TRIM_PERIOD_NANOS) {
      return;
    }
    trimmedAt = nowNanos;
    for (Shelf shelf : shelves) {
      for (int i = 0; i < shelf.fewestSinceTrim; i++) {
        shelf.spare.removeFirst();
      }
      shelf.fewestSinceTrim = shelf.spare.size();
    }
  }

  void clear() {
    shelves.clear();
  }

  private Shelf shelf(int shift) {
    int index = shift - SMALLEST_SHIFT;
    while (shelves.size() <= index) {
      shelves.add(new Shelf());
    }
    return shelves.get(index);
  }

  private static int shiftFor(int bytes) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(bytes, 1 << SMALLEST_SHIFT) - 1);
  }
}
