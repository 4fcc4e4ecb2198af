package dev.statecast.internal.encoding;

import dev.statecast.internal.model.NumberColumn;
import dev.statecast.internal.state.ActorRecord;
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
  private static final int ACTORS = 3;
  private static final int AMOUNTS = 4;
  private static final int COUNT = 5;
  private static final int NEXT = 6;
  private static final int BITS = 7;
  private static final int WIDTH = 8;

  /** Columns that have the same actors may share their part of this. */
  int[] netIds = new int[0];

  int[] amounts = new int[0];
  int netIdCount;
  int amountCount;

  private final IntList columns = new IntList();
  private final IntTable byKey = new IntTable();

  /** Makes room for so many more. */
  void reserveNetIds(int count) {
    if (netIdCount + count > netIds.length) {
      netIds = Arrays.copyOf(netIds, Growth.after(netIds.length, netIdCount + count));
    }
  }

  void reserveAmounts(int count) {
    if (amountCount + count > amounts.length) {
      amounts = Arrays.copyOf(amounts, Growth.after(amounts.length, amountCount + count));
    }
  }

  /**
   * Makes a column of the next amounts, and puts it after another of its channel, if given.
   *
   * @param actors where its NetIds start: the next ones, or those of an earlier column
   */
  int add(int channel, int classIndex, int number, int actors, int count, int after) {
    int column = columnCount();
    columns.add(channel);
    columns.add(classIndex);
    columns.add(number);
    columns.add(actors);
    columns.add(amountCount);
    columns.add(count);
    columns.add(NONE);
    columns.add(0);
    netIdCount = Math.max(netIdCount, actors + count);
    amountCount += count;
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
    netIdCount = 0;
    amountCount = 0;
  }

  /** Takes another's columns in place of its own. */
  void copyFrom(Deltas other) {
    clear();
    reserveNetIds(other.netIdCount);
    reserveAmounts(other.amountCount);
    netIdCount = other.netIdCount;
    amountCount = other.amountCount;
    System.arraycopy(other.netIds, 0, netIds, 0, netIdCount);
    System.arraycopy(other.amounts, 0, amounts, 0, amountCount);
    for (int at = 0; at < other.columns.size(); at++) {
      columns.add(other.columns.get(at));
    }
    for (int column = 0; column < columnCount(); column++) {
      byKey.add(key(channel(column), classIndex(column), number(column)), column);
    }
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

  /** Where its NetIds start. */
  int actors(int column) {
    return columns.get(column * WIDTH + ACTORS);
  }

  /** Where its amounts start. */
  int amounts(int column) {
    return columns.get(column * WIDTH + AMOUNTS);
  }

  int count(int column) {
    return columns.get(column * WIDTH + COUNT);
  }

  /** The next column of the same channel. */
  int next(int column) {
    return columns.get(column * WIDTH + NEXT);
  }

  void noteBits(int column, int bits) {
    columns.set(column * WIDTH + BITS, bits);
  }

  /** An actor's share of the bits that a number's column last took, or 0 if it is not in that. */
  public double bitsOf(int channel, ActorRecord actor, NumberColumn number) {
    int column = find(channel, actor.model().index, number.index);
    return column == NONE || indexOf(column, actor.netId) == NONE
        ? 0
        : (double) columns.get(column * WIDTH + BITS) / count(column);
  }

  boolean sharesActors(int column, int other) {
    return actors(column) == actors(other) && count(column) == count(other);
  }

  /** The place of an actor in a column, or {@link #NONE}. */
  int indexOf(int column, int netId) {
    int start = actors(column);
    int at = Arrays.binarySearch(netIds, start, start + count(column), netId);
    return at < 0 ? NONE : at - start;
  }

  /** Gives each actor of a column its delta in another's column, or 0 if it has none there. */
  void lookUp(int column, Deltas other, int otherColumn, int[] into) {
    int[] ids = netIds;
    int[] others = other.netIds;
    int at = other.actors(otherColumn);
    int end = at + other.count(otherColumn);
    int toAmounts = other.amounts(otherColumn) - at;
    for (int i = 0, start = actors(column), count = count(column); i < count; i++) {
      int netId = ids[start + i];
      while (at < end && others[at] < netId) {
        at++;
      }
      into[i] = at < end && others[at] == netId ? other.amounts[toAmounts + at++] : 0;
    }
  }

  private static int key(int channel, int classIndex, int number) {
    return (channel * 0x9E37_79B9 + classIndex) * 0x85EB_CA6B + number;
  }
}
