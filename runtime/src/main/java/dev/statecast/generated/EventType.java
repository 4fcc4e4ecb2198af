package dev.statecast.generated;

import dev.statecast.internal.model.EventSource;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What generated code knows of one event record. Do not implement this.
 *
 * @param <E> the record
 */
public interface EventType<E> {
  /** The record's class. */
  Class<E> type();

  /** The event of this name in the descriptions. */
  static <E> EventType<E> of(
      Class<E> type,
      String name,
      BiConsumer<E, Fields> reader,
      Function<Fields, E> builder,
      String... descriptions) {
    return new EventSource<>(type, name, new RecordStruct<>(reader, builder), descriptions);
  }
}
