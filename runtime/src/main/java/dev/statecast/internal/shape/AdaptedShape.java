package dev.statecast.internal.shape;

import dev.statecast.annotations.Adapter;
import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.spi.Table;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Another library's type, stored as its adapter's wire type. */
public final class AdaptedShape<T, W> extends ValueShape<T> {
  /** The objects that the adapter is offered again, so that it makes no garbage. */
  private static final class Reused<T, W> {
    @Nullable W sent;

    /** Whether it has actors in keys, whose places in it may be out of date by the next frame. */
    boolean sentMayGoStale;

    @Nullable W received;
    @Nullable T built;

    /** What the adapter made of the initializer's object, for when the field has been null. */
    @Nullable T pattern;
  }

  private final Adapter<T, W> adapter;
  private final ValueShape<W> wire;

  public AdaptedShape(Adapter<T, W> adapter, Shape<W> wire) {
    this.adapter = adapter;
    this.wire = ValueShape.of(wire);
  }

  /** A vector is compared as soon as the adapter has given it. */
  @Override
  public long diff(
      Table<?> table, int row, int property, @Nullable Object[] seen, int at, @Nullable T value) {
    if (value == null
        || seen[at] == null
        || !(wire instanceof VectorShape && table instanceof Rows rows)) {
      return super.diff(table, row, property, seen, at, value);
    }
    W converted;
    try {
      converted = convert(value, reused(rows, row, rows.layout.fields[property]));
    } catch (Throwable ofAdapter) {
      // The table calls it again, and reports that.
      return table.diff(row, property);
    }
    return wire.diff(table, row, property, seen, at, converted);
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    capture(value, rows, row, field, /* isField= */ false, context);
  }

  /** What is seen of it is what is seen of the wire value. */
  @Override
  void captureField(@Nullable T value, Rows rows, int row, Field field, Context context) {
    context.mutableValues++;
    capture(value, rows, row, field, /* isField= */ true, context);
  }

  private W convert(T value, Reused<T, W> reused) {
    W converted = adapter.toWire(value, reused.sentMayGoStale ? null : reused.sent);
    if (converted != reused.sent) {
      reused.sent = converted;
    }
    return converted;
  }

  private void capture(
      @Nullable T value, Rows rows, int row, Field field, boolean isField, Context context) {
    if (value == null) {
      wire.capture(null, rows, row, field, context);
      return;
    }
    Reused<T, W> reused = reused(rows, row, field);
    if (context.keepsObjects && reused.built != value) {
      context.changes++;
      reused.built = value;
    }
    W converted = convert(value, reused);
    int changesBefore = context.changes;
    if (isField) {
      wire.captureField(converted, rows, row, field, context);
    } else {
      wire.capture(converted, rows, row, field, context);
    }
    if (context.changes != changesBefore && field.words == 0) {
      boolean isSorted = converted instanceof SortedSet || converted instanceof SortedMap;
      reused.sentMayGoStale = hasMovableKey(rows.object(row, field), isSorted, false);
    }
  }

  @Override
  @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T held, boolean inPlace, Context context) {
    Reused<T, W> reused = reused(rows, row, field);
    boolean isKept = context.keepsObjects && reused.built != null && !(inPlace && held != null);
    T current = isKept ? reused.built : held;
    boolean ours = current != null && current == reused.built;
    // A value that we handed out earlier may wrap the wire object, and must not change with it.
    int nullsBefore = context.nullReferences;
    W received = restoreWire(rows, row, field, ours ? reused.received : null, context);
    reused.received = received;
    if (received == null && current != null) {
      reused.pattern = adapter.emptyLike(current);
    }
    try {
      reused.built =
          received == null
              ? null
              : adapter.fromWire(received, toFill(current, ours || inPlace, reused));
    } catch (RuntimeException e) {
      if (context.nullReferences == nullsBefore) {
        throw e;
      }
      reused.received = null;
      reused.built =
          AbsentActors.retry(context, () -> restore(rows, row, field, current, inPlace, context));
    }
    return reused.built;
  }

  @Override
  @Nullable T empty(T target, Field field, Context context) {
    W emptied = wire.empty(adapter.toWire(target, null), field, context);
    return emptied == null ? null : adapter.fromWire(emptied, target);
  }

  /** What the adapter gave may be a part of the very object that it is now to fill. */
  @SuppressWarnings("unchecked") // The wire shape has copied it.
  private @Nullable W restoreWire(
      Rows rows, int row, Field field, @Nullable W earlier, Context context) {
    if (!context.keepsObjects) {
      return wire.restore(rows, row, field, earlier, false, context);
    }
    W pattern = null;
    if (field.words == 0 && rows.object(row, field) instanceof Composite stored) {
      pattern = (W) stored.built;
      stored.built = null;
    }
    boolean wasHandedOver = context.isHandedOver;
    context.isHandedOver = true;
    try {
      return wire.restore(rows, row, field, pattern, false, context);
    } finally {
      context.isHandedOver = wasHandedOver;
    }
  }

  private @Nullable T toFill(@Nullable T current, boolean mayOverwrite, Reused<T, W> reused) {
    if (current != null && mayOverwrite) {
      return current;
    }
    T pattern = current != null ? current : reused.pattern;
    return pattern == null ? null : adapter.emptyLike(pattern);
  }

  /** The game's object of a value that {@link #isAdapted}. */
  static @Nullable Object original(Rows rows, int row, Field field) {
    return requireReused(rows, row, field).built;
  }

  static void setOriginal(Rows rows, int row, Field field, @Nullable Object original) {
    requireReused(rows, row, field).built = original;
  }

  @SuppressWarnings("unchecked") // An object of another class fails where it is used.
  private static Reused<Object, ?> requireReused(Rows rows, int row, Field field) {
    return (Reused<Object, ?>) Objects.requireNonNull(rows.companion(row, field));
  }

  /** Whether a stored value is an adapter's. */
  static boolean isAdapted(Rows rows, int row, Field field) {
    return rows.companion(row, field) instanceof Reused;
  }

  /** Where the game's code places keys, even an actor with Object's hashCode may move. */
  private static boolean hasMovableKey(
      @Nullable Object stored, boolean isPlacedByGame, boolean inKey) {
    if (stored instanceof Handle handle) {
      Object actor = handle.actor;
      return inKey
          && actor != null
          && (isPlacedByGame || actor.hashCode() != System.identityHashCode(actor));
    } else if (stored instanceof MapValue map) {
      List<MapEntry> entries = map.entries();
      for (int i = 0; i < entries.size(); i++) {
        if (hasMovableKey(entries.get(i), isPlacedByGame, inKey)) {
          return true;
        }
      }
    } else if (stored instanceof Rows parts && parts.layout.objectsPerRow > 0) {
      for (int row = 0; row < parts.size(); row++) {
        for (Field field : parts.layout.fields) {
          boolean isKey = parts instanceof MapEntry && field.index == 0;
          if (field.words == 0
              && hasMovableKey(parts.object(row, field), isPlacedByGame || inKey, inKey || isKey)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // A field has one shape, so its companion is this one's.
  private Reused<T, W> reused(Rows rows, int row, Field field) {
    Reused<T, W> reused = (Reused<T, W>) rows.companion(row, field);
    if (reused == null) {
      reused = new Reused<>();
      rows.setCompanion(row, field, reused);
    }
    return reused;
  }
}
