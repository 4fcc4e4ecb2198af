package dev.statecast.internal.encoding;

import dev.statecast.internal.util.Growth;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.util.IntTable;
import java.util.Arrays;

/**
 * The deltas of one send or one frame. They are in <i>columns</i>, each of which has one number of
 * one class in one channel, for some actors in the rising order of their NetIds.
 */
public final class Deltas {
  /** In place of a column. */
  public static final int NONE = -1;

  // The ints that each column has in `columns`.
  private static final int CHANNEL = 0;
  private static final int CLASS = 1;
  private static final int NUMBER = 2;
  private static final int START = 3;
  private static final int END = 4;
  private static final int NEXT = 5;
  private static final int WIDTH = 6;

  int[] netIds = new int[0];
  int[] amounts = new int[0];
  int size;

  private final IntList columns = new IntList();
  private final IntTable byKey = new IntTable();

  /** Makes room for so many more deltas. */
  void reserve(int count) {
    if (size + count > netIds.length) {
      netIds = Arrays.copyOf(netIds, Growth.after(netIds.length, size + count));
      amounts = Arrays.copyOf(amounts, netIds.length);
    }
  }

  /** Makes a column of the next deltas, and puts it after another of its channel, if given. */
  int add(int channel, int classIndex, int number, int count, int after) {
    int column = columnCount();
    columns.add(channel);
    columns.add(classIndex);
    columns.add(number);
    columns.add(size);
    size += count;
    columns.add(size);
    columns.add(NONE);
    if (after != NONE) {
      columns.set(after * WIDTH + NEXT, column);
    }
    byKey.add(key(channel, classIndex, number), column);
    return column;
  }

  int find(int channel, int classIndex, int number) {
    int key = key(channel, classIndex, number);
    for (int slot = byKey.first(key); slot != IntTable.NONE; slot = byKey.next(slot)) {
      int column = byKey.value(slot);
      if (channel(column) == channel
          && classIndex(column) == classIndex
          && number(column) == number) {
        return column;
      }
    }
    return NONE;
  }

  void clear() {
    for (int column = 0; column < columnCount(); column++) {
      byKey.remove(key(channel(column), classIndex(column), number(column)), column);
    }
    columns.truncate(0);
    size = 0;
  }

  int columnCount() {
    return columns.size() / WIDTH;
  }

  int channel(int column) {
    return columns.get(column * WIDTH + CHANNEL);
  }

  int classIndex(int column) {
    return columns.get(column * WIDTH + CLASS);
  }

  /** Its index in {@link ClassModel#numbers}. */
  int number(int column) {
    return columns.get(column * WIDTH + NUMBER);
  }

  int start(int column) {
    return columns.get(column * WIDTH + START);
  }

  int end(int column) {
    return columns.get(column * WIDTH + END);
  }

  /** The next column of the same channel. */
  int next(int column) {
    return columns.get(column * WIDTH + NEXT);
  }

  boolean hasSameActors(int column, int other) {
    int count = end(column) - start(column);
    if (count != end(other) - start(other)) {
      return false;
    }
    int[] ids = netIds;
    int differing = 0;
    for (int i = 0, one = start(column), two = start(other); i < count; i++) {
      differing |= ids[one + i] ^ ids[two + i];
    }
    return differing == 0;
  }

  /** Gives each actor of a column its delta in another's column, or 0 if it has none there. */
  void lookUp(int column, Deltas other, int otherColumn, int[] into) {
    int at = other.start(otherColumn);
    int otherEnd = other.end(otherColumn);
    for (int i = start(column), end = end(column), to = 0; i < end; i++, to++) {
      while (at < otherEnd && other.netIds[at] < netIds[i]) {
        at++;
      }
      into[to] = at < otherEnd && other.netIds[at] == netIds[i] ? other.amounts[at++] : 0;
    }
  }

  private static int key(int channel, int classIndex, int number) {
    return (channel * 0x9E37_79B9 + classIndex) * 0x85EB_CA6B + number;
  }
}
