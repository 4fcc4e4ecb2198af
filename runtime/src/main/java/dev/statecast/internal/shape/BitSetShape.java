package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ListValue;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A bit set, as a list of its 64-bit words. */
public final class BitSetShape extends CompositeShape<BitSet, ListValue> {
  @Override
  void copy(BitSet bits, ListValue stored, Context context) {
    int words = (int) ((Integer.toUnsignedLong(bits.length()) + Long.SIZE - 1) / Long.SIZE);
    checkSize(words, context);
    stored.beginWhole(words, context);
    // toLongArray() would be garbage in every frame.
    int bit = bits.nextSetBit(0);
    for (int slot = 0; slot < words; slot++) {
      long word = 0;
      for (; bit >= 0 && bit / Long.SIZE == slot; bit = bits.nextSetBit(bit + 1)) {
        word |= 1L << bit;
      }
      stored.setBits(slot, stored.element, word, context);
    }
  }

  @Override
  BitSet build(ListValue stored, @Nullable BitSet reuse, Context context) {
    BitSet bits = reuse != null ? reuse : new BitSet();
    bits.clear();
    context.steps += stored.size();
    for (int slot = 0; slot < stored.size(); slot++) {
      for (long word = stored.bits(slot, stored.element); word != 0; word &= word - 1) {
        bits.set(slot * Long.SIZE + Long.numberOfTrailingZeros(word));
      }
    }
    return bits;
  }

  @Override
  BitSet empty(BitSet target, Field field, Context context) {
    target.clear();
    return target;
  }
}
