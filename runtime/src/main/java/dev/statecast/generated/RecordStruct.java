package dev.statecast.generated;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The generated lambdas that take a record apart and put it together. */
record RecordStruct<T>(BiConsumer<T, Fields> reader, Function<Fields, T> builder)
    implements Struct<T> {
  @Override
  public void read(T value, Fields to) {
    reader.accept(value, to);
  }

  @Override
  public T write(Fields from, @Nullable T value) {
    return builder.apply(from);
  }
}
