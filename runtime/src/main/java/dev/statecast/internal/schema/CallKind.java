package dev.statecast.internal.schema;

import org.jspecify.annotations.Nullable;

/** What a {@code Call} is, by its number on the wire. The {@code .proto} file shows these names. */
public enum CallKind {
  EVENT(0),
  RPC(1),
  RESULT(2),
  FAILURE(3),
  SUBSCRIBE(4),
  UNSUBSCRIBE(5),
  RECALL(6),
  RETURN(7),
  DESPAWN(8),
  NOTE(9);

  private static final CallKind[] ALL = values();

  public final int number;

  CallKind(int number) {
    this.number = number;
  }

  /** Null for a number that only a later version knows. */
  public static @Nullable CallKind of(int number) {
    for (CallKind each : ALL) {
      if (each.number == number) {
        return each;
      }
    }
    return null;
  }
}
