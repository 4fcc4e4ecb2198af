package dev.statecast.internal.encoding;

import dev.statecast.internal.util.IntList;
import org.jspecify.annotations.Nullable;

/** Where one channel's updates of the current send are, by the stamps that they start from. */
public final class SharedUpdates {
  private static final int WIDTH = 4;

  /**
   * The bytes of the selected update. Most subscribers want the same one, so it is kept at hand.
   */
  public int offset;

  public int length;

  private int membersSince;
  private int valuesSince;
  private long tick;

  /** The updates that were selected before; null if there have never been two in one send. */
  private @Nullable IntList others;

  private int otherCount;

  /** Selects the update between these stamps, or returns false if it must be {@link #add added}. */
  public boolean select(long currentTick, int wantedMembersSince, int wantedValuesSince) {
    if (tick != currentTick) {
      tick = currentTick;
      otherCount = 0;
      return false;
    } else if (membersSince == wantedMembersSince && valuesSince == wantedValuesSince) {
      return true;
    }
    IntList list = others == null ? new IntList() : others;
    others = list;
    list.truncate(otherCount * WIDTH);
    if (indexIn(list, membersSince, valuesSince) < 0) {
      list.add(membersSince);
      list.add(valuesSince);
      list.add(offset);
      list.add(length);
      otherCount++;
    }
    int at = indexIn(list, wantedMembersSince, wantedValuesSince);
    if (at >= 0) {
      add(wantedMembersSince, wantedValuesSince, list.get(at + 2), list.get(at + 3));
    }
    return at >= 0;
  }

  public void add(int newMembersSince, int newValuesSince, int newOffset, int newLength) {
    membersSince = newMembersSince;
    valuesSince = newValuesSince;
    offset = newOffset;
    length = newLength;
  }

  private static int indexIn(IntList list, int membersSince, int valuesSince) {
    for (int at = 0; at < list.size(); at += WIDTH) {
      if (list.get(at) == membersSince && list.get(at + 1) == valuesSince) {
        return at;
      }
    }
    return -1;
  }
}
