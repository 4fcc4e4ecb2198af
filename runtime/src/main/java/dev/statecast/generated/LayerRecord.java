package dev.statecast.generated;

import org.jspecify.annotations.Nullable;

/** A record that a layer's generated methods take apart and put together. */
record LayerRecord<T>(Layer<?> layer, int index) implements Struct<T>, VectorDiff<T> {
  @Override
  public long diff(T value, int[] words) {
    return layer.diffRecord(index, value, words);
  }

  @Override
  public void read(T value, Fields to) {
    layer.readRecord(index, value, to);
  }

  @Override
  @SuppressWarnings("unchecked") // The processor pairs each index with its type.
  public T write(Fields from, @Nullable T value) {
    return (T) layer.newRecord(index, from);
  }
}
