package dev.statecast.prediction.internal.history;

import dev.statecast.generated.Fields;
import dev.statecast.generated.FinalField;
import dev.statecast.generated.Layer;
import dev.statecast.generated.Shape;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies the properties of one layer that are stored as words straight into a row. */
public final class WordCursor implements Fields {
  private static final MethodHandle READ = findRead();

  private final RowCursor general;
  private final MethodHandle copyAll;
  private final Rows rows;
  private int[] words;
  private int row;
  private int first;
  private int at;

  /** {@code copyAll} is what {@link #compile} gave for the layer of these rows. */
  WordCursor(MethodHandle copyAll, Rows rows, Context context) {
    this.copyAll = copyAll;
    this.rows = rows;
    general = RowCursor.of(rows, context);
    words = rows.words();
  }

  /**
   * Joins a layer's reads into one method handle. The layer and each index are constants there, so
   * the JIT compiles it to the moves that one would write by hand.
   */
  static MethodHandle compile(ClassModel layer) {
    List<MethodHandle> reads = new ArrayList<>();
    for (Field field : layer.layout.fields) {
      if (field.words > 0) {
        reads.add(MethodHandles.insertArguments(READ, 0, layer.layer, field.index, field.offset));
      }
    }
    return reads.isEmpty()
        ? MethodHandles.insertArguments(READ, 0, layer.layer, -1, 0)
        : join(reads);
  }

  /** Throws what a getter or an adapter throws. */
  @SignaturePolymorphic
  public void copy(Object actor, int toRow) throws Throwable {
    row = toRow;
    first = toRow * rows.layout.wordsPerRow;
    if (words != rows.words()) {
      words = rows.words();
    }
    // A shrinker that renames this class leaves the signature of this call as it is.
    copyAll.invokeExact(actor, (Object) this);
  }

  @Override
  public void setBoolean(int field, boolean value) {
    words[at] = value ? 1 : 0;
  }

  @Override
  public void setInt(int field, int value) {
    words[at] = value;
  }

  @Override
  public void setLong(int field, long value) {
    words[at] = (int) value;
    words[at + 1] = (int) (value >>> 32);
  }

  @Override
  public void setFloat(int field, float value) {
    words[at] = Float.floatToRawIntBits(value);
  }

  @Override
  public void setDouble(int field, double value) {
    setLong(field, Double.doubleToRawLongBits(value));
  }

  @Override
  public <T> void set(int field, Shape<T> shape, @Nullable T value) {
    general.at(row).set(field, shape, value);
  }

  @Override
  public void setNetId(int field, int netId) {
    throw onlyCopiesWords();
  }

  @Override
  public boolean has(int field) {
    throw onlyCopiesWords();
  }

  @Override
  public int getInt(int field) {
    throw onlyCopiesWords();
  }

  @Override
  public long getLong(int field) {
    throw onlyCopiesWords();
  }

  @Override
  public int getNetId(int field) {
    throw onlyCopiesWords();
  }

  @Override
  public <T> @Nullable T get(int field, Shape<T> shape, @Nullable T current) {
    throw onlyCopiesWords();
  }

  @Override
  public <T> void update(
      int field, Shape<T> shape, @Nullable T current, Object owner, FinalField place) {
    throw onlyCopiesWords();
  }

  @Override
  public <T> void replace(
      int field, Shape<T> shape, @Nullable T current, Object owner, FinalField place) {
    throw onlyCopiesWords();
  }

  private static RuntimeException onlyCopiesWords() {
    return new UnsupportedOperationException("this cursor only copies words out of an actor");
  }

  /** A balanced tree, since the JIT inlines only so deep. */
  private static MethodHandle join(List<MethodHandle> reads) {
    int half = reads.size() / 2;
    return half == 0
        ? reads.get(0)
        : MethodHandles.foldArguments(
            join(reads.subList(half, reads.size())), join(reads.subList(0, half)));
  }

  @SuppressWarnings("UnusedMethod") // READ calls it.
  private static void read(
      Layer<Object> layer, int property, int offset, Object actor, Object cursor) {
    if (property >= 0) {
      WordCursor to = (WordCursor) cursor;
      to.at = to.first + offset;
      layer.read(actor, property, to);
    }
  }

  /** Shrinkers follow {@code getDeclaredMethod}, and would not follow {@code findStatic}. */
  private static MethodHandle findRead() {
    try {
      return MethodHandles.lookup()
          .unreflect(
              WordCursor.class.getDeclaredMethod(
                  "read", Layer.class, int.class, int.class, Object.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a shrinker has removed WordCursor.read", e);
    }
  }

  /** Android has {@code invokeExact}, but its check knows only the declared signature. */
  private @interface SignaturePolymorphic {}
}
