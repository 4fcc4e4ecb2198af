package dev.statecast.internal.state;

import dev.statecast.internal.value.Stamps;
import java.util.Arrays;

/**
 * When each member of a channel last changed. Blocks of slots also keep their latest stamp, so a
 * search passes over members that never change, such as dormant ones, 256 at a time.
 */
public final class SlotStamps {
  private static final int BLOCK_BITS = 8;

  private int[] slots = new int[0];
  private int[] blocks = new int[0];

  void reserve(int slotCount) {
    slots = Arrays.copyOf(slots, slotCount);
    blocks = Arrays.copyOf(blocks, (slotCount >> BLOCK_BITS) + 1);
  }

  void set(int slot, int stamp) {
    slots[slot] = stamp;
    blocks[slot >> BLOCK_BITS] = stamp;
  }

  /** The first slot from {@code from} on that changed after a stamp, or else {@code end}. */
  public int next(int from, int end, int since) {
    for (int slot = from; slot < end; ) {
      int blockEnd = Math.min(end, ((slot >> BLOCK_BITS) + 1) << BLOCK_BITS);
      if (blocks[slot >> BLOCK_BITS] > since) {
        for (; slot < blockEnd; slot++) {
          if (slots[slot] > since) {
            return slot;
          }
        }
      }
      slot = blockEnd;
    }
    return end;
  }

  void age(int by) {
    Stamps.age(slots, by);
    Stamps.age(blocks, by);
  }
}
