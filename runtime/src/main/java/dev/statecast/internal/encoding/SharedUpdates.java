package dev.statecast.internal.encoding;

import dev.statecast.internal.util.IntList;

/** Where one channel's updates of the current send are, by the stamps that they start from. */
public final class SharedUpdates {
  private static final int WIDTH = 4;

  /** The bytes of the selected update, which is the one that most subscribers want. */
  public int offset;

  public int length;

  private int membersSince;
  private int valuesSince;
  private long tick;

  /** The updates that were selected before in this send. */
  private final IntList others = new IntList();

  /** Selects the update between these stamps, or returns false if it must be {@link #add added}. */
  public boolean select(long currentTick, int wantedMembersSince, int wantedValuesSince) {
    if (tick != currentTick) {
      tick = currentTick;
      others.truncate(0);
      return false;
    } else if (membersSince == wantedMembersSince && valuesSince == wantedValuesSince) {
      return true;
    }

    if (indexOf(membersSince, valuesSince) < 0) {
      others.add(membersSince);
      others.add(valuesSince);
      others.add(offset);
      others.add(length);
    }
    int at = indexOf(wantedMembersSince, wantedValuesSince);
    if (at >= 0) {
      add(wantedMembersSince, wantedValuesSince, others.get(at + 2), others.get(at + 3));
    }
    return at >= 0;
  }

  public void add(int newMembersSince, int newValuesSince, int newOffset, int newLength) {
    membersSince = newMembersSince;
    valuesSince = newValuesSince;
    offset = newOffset;
    length = newLength;
  }

  private int indexOf(int membersSince, int valuesSince) {
    for (int at = 0; at < others.size(); at += WIDTH) {
      if (others.get(at) == membersSince && others.get(at + 1) == valuesSince) {
        return at;
      }
    }
    return -1;
  }
}
