package dev.statecast.internal.model;

import dev.statecast.generated.EventType;
import dev.statecast.generated.Fields;
import dev.statecast.generated.Struct;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.shape.AbsentActorException;
import dev.statecast.internal.shape.RowCursor;

/** An event record, and the code that copies it. */
public final class EventSource<E> extends CallSource implements EventType<E> {
  private final Class<E> type;
  private final Struct<E> struct;

  public EventSource(Class<E> type, String name, Struct<E> struct, String[] descriptions) {
    super(Declaration.Kind.EVENT, type, name, descriptions);
    this.type = type;
    this.struct = struct;
  }

  @Override
  public Class<E> type() {
    return type;
  }

  public void read(Object event, Fields to) {
    struct.read(type.cast(event), to);
  }

  /** Throws an {@link AbsentActorException} if the record cannot do without an absent actor. */
  public E build(Fields from) {
    return ((RowCursor) from).build(struct);
  }
}
