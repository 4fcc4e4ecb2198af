package dev.statecast.generated;

import dev.statecast.internal.model.EventSource;

/**
 * What generated code knows of one event record. Do not implement this.
 *
 * @param <E> the record
 */
public interface EventType<E> {
  /** The record's class. */
  Class<E> type();

  /** The event of this name in the descriptions. */
  static <E> EventType<E> of(Class<E> type, String name, Struct<E> struct, String... descriptions) {
    return new EventSource<>(type, name, struct, descriptions);
  }
}
