package dev.statecast.internal.shape;

import dev.statecast.generated.Fields;
import dev.statecast.generated.FinalField;
import dev.statecast.generated.Layer;
import dev.statecast.generated.Shape;
import dev.statecast.generated.Struct;
import dev.statecast.internal.construct.ReflectedField;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Precision;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row, as generated code sees it. */
public class RowCursor implements Fields {
  private final Rows rows;
  private final Field[] fields;
  private final Context context;
  private int row;
  private @Nullable Throwable rejection;
  private boolean demandsValues;

  public RowCursor(Rows rows, Context context) {
    this.rows = rows;
    this.fields = rows.layout.fields;
    this.context = context;
  }

  /** The cursor of a struct, kept with it so that visiting it allocates nothing. */
  public static RowCursor of(Rows struct, Context context) {
    if (struct.cursor instanceof RowCursor kept && kept.context == context) {
      return kept;
    }
    RowCursor cursor = new RowCursor(struct, context);
    struct.cursor = cursor;
    return cursor;
  }

  public RowCursor at(int newRow) {
    row = newRow;
    return this;
  }

  @Override
  public boolean has(int field) {
    return rows.stamp(row, fields[field]) != 0;
  }

  @Override
  public int getInt(int field) {
    return rows.word(row, fields[field]);
  }

  @Override
  public long getLong(int field) {
    return rows.bits(row, fields[field]);
  }

  @Override
  public int getNetId(int field) {
    return rows.object(row, fields[field]) instanceof Handle handle ? handle.netId : 0;
  }

  @Override
  public <T> @Nullable T get(int field, Shape<T> shape, @Nullable T current) {
    T value;
    try {
      value = ValueShape.of(shape).restore(rows, row, fields[field], current, false, context);
    } catch (Throwable thrown) {
      rejection = thrown;
      throw thrown;
    }
    if (value == null && demandsValues && isRefused(fields[field])) {
      throw new AbsentActorException(fields[field].path);
    }
    return value;
  }

  /** Whether building a value has thrown, as a record's constructor or an adapter may. */
  public boolean hasRejected() {
    return rejection != null;
  }

  /**
   * For a call: a value that refuses to be built without an absent actor is an {@link
   * AbsentActorException}, where a property would be null until the actor is back.
   */
  public RowCursor demandingValues() {
    demandsValues = true;
    return this;
  }

  /** Builds an event from this row, or throws an {@link AbsentActorException}. */
  public <E> E build(Struct<E> record) {
    RecordShape<E> shape = new RecordShape<>(Object.class, record, /* isImmutable= */ false);
    E event = shape.build(rows, null, context);
    if (event == null) {
      throw new AbsentActorException(rows.layout.name);
    }
    return event;
  }

  /** Copies a property into an actor, whose setter may refuse a collection that holds null. */
  public <A> void writeTo(A actor, Layer<A> layer, int property) {
    int nullsBefore = context.nullReferences;
    int ownRow = row;
    try {
      layer.write(this, property, actor);
    } catch (RuntimeException e) {
      if (context.omitsAbsent || !mayRefuseNull(e, nullsBefore)) {
        throw e;
      }
      AbsentActors.retry(
          context,
          () -> {
            at(ownRow).writeTo(actor, layer, property);
            return actor;
          });
    }
  }

  /**
   * The game's object that a value was copied from or built as; null for one that cannot change.
   */
  public static @Nullable Object original(Rows rows, int row, Field field) {
    Object stored = field.words == 0 ? rows.object(row, field) : null;
    if (stored != null && AdaptedShape.isAdapted(rows, row, field)) {
      return AdaptedShape.original(rows, row, field);
    } else if (stored instanceof Composite value) {
      return value.built;
    }
    return stored instanceof byte[] ? rows.companion(row, field) : null;
  }

  /** Chooses the object that a context which keeps objects fills. With null it makes a new one. */
  public static void setOriginal(Rows rows, int row, Field field, @Nullable Object original) {
    if (AdaptedShape.isAdapted(rows, row, field)) {
      AdaptedShape.setOriginal(rows, row, field, original);
    } else if (rows.object(row, field) instanceof Composite value) {
      value.built = original;
    } else {
      rows.setCompanion(row, field, original);
    }
  }

  /** Whether the game's code threw this on being given values that hold a null reference. */
  @SuppressWarnings("ReferenceEquality") // The very exception that get() has let through.
  boolean mayRefuseNull(RuntimeException thrown, int nullsBefore) {
    return thrown != rejection && context.nullReferences != nullsBefore;
  }

  private boolean isRefused(Field field) {
    return field.words == 0
        && rows.object(row, field) instanceof Composite stored
        && stored.builtHoldsNull;
  }

  @Override
  public <T> void update(
      int field, Shape<T> shape, @Nullable T current, Object owner, FinalField place) {
    try {
      FinalValues.update(
          ValueShape.of(shape),
          rows,
          row,
          fields[field],
          current,
          owner,
          (ReflectedField) place,
          context);
    } catch (Throwable thrown) {
      rejection = thrown;
      throw thrown;
    }
  }

  @Override
  public <T> void replace(
      int field, Shape<T> shape, @Nullable T current, Object owner, FinalField place) {
    try {
      FinalValues.replace(
          ValueShape.of(shape),
          rows,
          row,
          fields[field],
          current,
          owner,
          (ReflectedField) place,
          context);
    } catch (Throwable thrown) {
      rejection = thrown;
      throw thrown;
    }
  }

  /** As {@link #get}, but a primitive is boxed. */
  @Nullable Object argument(int field, Shape<Object> shape) {
    return fields[field].words > 0
        ? valueOf(shape, rows, row, fields[field], context)
        : get(field, shape, null);
  }

  /** A value as a constructor's argument. A primitive needs no shape, and is boxed. */
  public static @Nullable Object valueOf(
      @Nullable Shape<?> shape, Rows rows, int row, Field field, Context context) {
    if (field.words > 0 && (shape == null || shape instanceof ImmutableShape)) {
      return Values.box(field.type.kind(), rows.bits(row, field));
    }
    return ValueShape.of(Objects.requireNonNull(shape))
        .restore(rows, row, field, null, false, context);
  }

  @Override
  public void setLong(int field, long value) {
    rows.setBits(row, fields[field], value, context);
  }

  @Override
  public void setFloat(int field, float value) {
    setLong(field, Precision.round(Float.floatToRawIntBits(value), fields[field], context));
  }

  @Override
  public void setDouble(int field, double value) {
    setLong(field, Precision.round(Double.doubleToRawLongBits(value), fields[field], context));
  }

  @Override
  public void setNetId(int field, int netId) {
    rows.setObject(row, fields[field], netId == 0 ? null : context.handles.ofNetId(netId), context);
  }

  @Override
  public <T> void set(int field, Shape<T> shape, @Nullable T value) {
    ValueShape.of(shape).captureField(value, rows, row, fields[field], context);
  }
}
