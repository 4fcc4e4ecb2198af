package dev.statecast.internal.edit;

import static com.google.protobuf.CodedInputStream.decodeZigZag32;
import static com.google.protobuf.CodedOutputStream.encodeZigZag32;

import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The last edits of one list, with their stamps. They are numbered, and every copy of the list has
 * the number of the last that it includes. So a receiver tells which of a message's edits are new
 * to it, and none applies twice.
 */
public final class EditLog {
  /** A list keeps this many more edits than it has slots. Past that it is shorter whole. */
  private static final int SPARE = 8;

  private static final int WIDTH = 3;
  private static final int EMPTY_BYTES = 48;
  private static final int[] NO_ENTRIES = {};

  /** For each edit, oldest first: its stamp, its index and its growth. */
  private int[] entries = NO_ENTRIES;

  private int count;

  /** That of the last edit. It may wrap round. */
  private int number;

  /** The log has every edit after this stamp. */
  private int start;

  /** How many edits a list of this size keeps. */
  public static int capacityFor(int size) {
    return Math.min(Edits.MAX, size + SPARE);
  }

  public int number() {
    return number;
  }

  public boolean hasAllAfter(int stamp) {
    return stamp >= start;
  }

  /** The stamp at which the number last changed. */
  public int lastStamp() {
    return count == 0 ? start : entries[WIDTH * (count - 1)];
  }

  /** Adds the edits that have left the list with this size, and forgets the oldest. */
  public void add(Edits edits, int size, int stamp) {
    int capacity = capacityFor(size);
    int skipped = Math.max(0, edits.size() - capacity);
    forget(Math.max(0, count + edits.size() - skipped - capacity));
    start = skipped > 0 ? stamp : start;
    int needed = count + edits.size() - skipped;
    if (WIDTH * needed > entries.length) {
      entries = Arrays.copyOf(entries, WIDTH * Math.min(capacity, Growth.after(count, needed)));
    }
    for (int edit = skipped; edit < edits.size(); edit++, count++) {
      entries[WIDTH * count] = stamp;
      entries[WIDTH * count + 1] = edits.index(edit);
      entries[WIDTH * count + 2] = edits.growth(edit);
    }
    number += edits.size();
  }

  /** Takes back the last edits, which no peer has been sent. */
  public void retract(int edits) {
    count -= edits;
    number -= edits;
  }

  /** Takes the number of a whole list that has come, to which the kept edits do not lead. */
  public void restart(int newNumber, int stamp) {
    number = newNumber;
    count = 0;
    start = stamp;
  }

  /** Writes the edits after a stamp, with their count. */
  public void write(WireWriter out, int since) {
    int first = count;
    while (first > 0 && entries[WIDTH * (first - 1)] > since) {
      first--;
    }
    out.varint(count - first);
    for (int edit = first; edit < count; edit++) {
      out.varint(entries[WIDTH * edit + 1]);
      out.varint(encodeZigZag32(entries[WIDTH * edit + 2]));
    }
  }

  /**
   * Reads what {@link #write} wrote, and keeps the edits that a receiver lacks.
   *
   * @param behind the sender's number less the receiver's
   * @param path names the list in an error
   * @return whether they lead from the receiver's list to the sender's
   */
  public static boolean read(WireReader in, int behind, Edits into, String path) {
    int count = in.varint();
    if (count < 0 || count > Edits.MAX) {
      throw new MalformedException(path + " has over " + Edits.MAX + " edits");
    }
    for (int left = count; left > 0; left--) {
      int index = in.varint();
      int growth = decodeZigZag32(in.varint());
      if (index < 0 || growth == 0 || growth == Integer.MIN_VALUE) {
        throw new MalformedException(path + " has an edit that fits no list");
      } else if (left <= behind) {
        into.add(index, growth);
      }
    }
    return into.size() == behind;
  }

  public void age(IntUnaryOperator aged) {
    start = aged.applyAsInt(start);
    for (int at = 0; at < WIDTH * count; at += WIDTH) {
      entries[at] = aged.applyAsInt(entries[at]);
    }
  }

  public long heapSize() {
    return EMPTY_BYTES + (long) Integer.BYTES * entries.length;
  }

  private void forget(int oldest) {
    if (oldest > 0) {
      start = entries[WIDTH * (oldest - 1)];
      count -= oldest;
      System.arraycopy(entries, WIDTH * oldest, entries, 0, WIDTH * count);
    }
  }
}
