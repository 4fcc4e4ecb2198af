package dev.statecast.gdx;

import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.LongQueue;
import com.badlogic.gdx.utils.ShortArray;
import dev.statecast.annotations.Adapter;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Adapters for libGDX's sequences of primitives. */
public final class PrimitiveArrays {
  private PrimitiveArrays() {}

  /** For {@link BooleanArray}. */
  public static final class OfBoolean implements Adapter<BooleanArray, Items<boolean[]>> {
    @Override
    public Items<boolean[]> toWire(BooleanArray value, @Nullable Items<boolean[]> reuse) {
      return Items.of(value.items, value.size, value.ordered, reuse, boolean[]::new);
    }

    @Override
    public BooleanArray fromWire(Items<boolean[]> wire, @Nullable BooleanArray reuse) {
      BooleanArray array = reuse != null ? reuse : new BooleanArray(wire.size());
      array.size = wire.copyTo(array.setSize(wire.size()));
      array.ordered = wire.ordered;
      return array;
    }
  }

  /** For {@link ByteArray}. */
  public static final class OfByte implements Adapter<ByteArray, Items<byte[]>> {
    @Override
    public Items<byte[]> toWire(ByteArray value, @Nullable Items<byte[]> reuse) {
      return Items.of(value.items, value.size, value.ordered, reuse, byte[]::new);
    }

    @Override
    public ByteArray fromWire(Items<byte[]> wire, @Nullable ByteArray reuse) {
      ByteArray array = reuse != null ? reuse : new ByteArray(wire.size());
      array.size = wire.copyTo(array.setSize(wire.size()));
      array.ordered = wire.ordered;
      return array;
    }
  }

  /** For {@link CharArray}. */
  public static final class OfChar implements Adapter<CharArray, Items<char[]>> {
    @Override
    public Items<char[]> toWire(CharArray value, @Nullable Items<char[]> reuse) {
      return Items.of(value.items, value.size, value.ordered, reuse, char[]::new);
    }

    @Override
    public CharArray fromWire(Items<char[]> wire, @Nullable CharArray reuse) {
      CharArray array = reuse != null ? reuse : new CharArray(wire.size());
      array.size = wire.copyTo(array.setSize(wire.size()));
      array.ordered = wire.ordered;
      return array;
    }
  }

  /** For {@link ShortArray}. */
  public static final class OfShort implements Adapter<ShortArray, Items<short[]>> {
    @Override
    public Items<short[]> toWire(ShortArray value, @Nullable Items<short[]> reuse) {
      return Items.of(value.items, value.size, value.ordered, reuse, short[]::new);
    }

    @Override
    public ShortArray fromWire(Items<short[]> wire, @Nullable ShortArray reuse) {
      ShortArray array = reuse != null ? reuse : new ShortArray(wire.size());
      array.size = wire.copyTo(array.setSize(wire.size()));
      array.ordered = wire.ordered;
      return array;
    }
  }

  /** For {@link IntArray}. */
  public static final class OfInt implements Adapter<IntArray, Items<int[]>> {
    @Override
    public Items<int[]> toWire(IntArray value, @Nullable Items<int[]> reuse) {
      return Items.of(value.items, value.size, value.ordered, reuse, int[]::new);
    }

    @Override
    public IntArray fromWire(Items<int[]> wire, @Nullable IntArray reuse) {
      IntArray array = reuse != null ? reuse : new IntArray(wire.size());
      array.size = wire.copyTo(array.setSize(wire.size()));
      array.ordered = wire.ordered;
      return array;
    }
  }

  /** For {@link LongArray}. */
  public static final class OfLong implements Adapter<LongArray, Items<long[]>> {
    @Override
    public Items<long[]> toWire(LongArray value, @Nullable Items<long[]> reuse) {
      return Items.of(value.items, value.size, value.ordered, reuse, long[]::new);
    }

    @Override
    public LongArray fromWire(Items<long[]> wire, @Nullable LongArray reuse) {
      LongArray array = reuse != null ? reuse : new LongArray(wire.size());
      array.size = wire.copyTo(array.setSize(wire.size()));
      array.ordered = wire.ordered;
      return array;
    }
  }

  /** For {@link FloatArray}. */
  public static final class OfFloat implements Adapter<FloatArray, Items<float[]>> {
    @Override
    public Items<float[]> toWire(FloatArray value, @Nullable Items<float[]> reuse) {
      return Items.of(value.items, value.size, value.ordered, reuse, float[]::new);
    }

    @Override
    public FloatArray fromWire(Items<float[]> wire, @Nullable FloatArray reuse) {
      FloatArray array = reuse != null ? reuse : new FloatArray(wire.size());
      array.size = wire.copyTo(array.setSize(wire.size()));
      array.ordered = wire.ordered;
      return array;
    }
  }

  /** For {@link LongQueue}. */
  public static final class OfLongQueue implements Adapter<LongQueue, long[]> {
    @Override
    public long[] toWire(LongQueue value, long @Nullable [] reuse) {
      long[] wire = reuse != null && reuse.length == value.size ? reuse : new long[value.size];
      for (int i = 0; i < wire.length; i++) {
        wire[i] = value.get(i);
      }
      return wire;
    }

    @Override
    public LongQueue fromWire(long[] wire, @Nullable LongQueue reuse) {
      LongQueue queue = reuse != null ? reuse : new LongQueue();
      queue.clear();
      queue.ensureCapacity(wire.length);
      for (long each : wire) {
        queue.addLast(each);
      }
      return queue;
    }
  }

  /** For {@link Bits}. */
  public static final class OfBits implements Adapter<Bits, BitSet> {
    @Override
    public BitSet toWire(Bits value, @Nullable BitSet reuse) {
      BitSet wire = reuse != null ? reuse : new BitSet();
      wire.clear();
      for (int bit = value.nextSetBit(0); bit >= 0; bit = value.nextSetBit(bit + 1)) {
        wire.set(bit);
      }
      return wire;
    }

    @Override
    public Bits fromWire(BitSet wire, @Nullable Bits reuse) {
      Bits bits = reuse != null ? reuse : new Bits();
      bits.clear();
      // From the top, since Bits grows by no more than it must.
      for (int bit = wire.length() - 1; bit >= 0; bit = wire.previousSetBit(bit - 1)) {
        bits.set(bit);
      }
      return bits;
    }
  }
}
