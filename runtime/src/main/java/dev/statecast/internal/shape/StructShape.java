package dev.statecast.internal.shape;

import dev.statecast.generated.Struct;
import dev.statecast.internal.construct.Instantiator;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A record or a struct class, through its generated code. */
public final class StructShape<T> extends CompositeShape<T, Rows> {
  private final Class<? super T> type;
  private final Struct<T> struct;
  private final boolean mutable;
  private volatile @Nullable Instantiator instantiator;

  public StructShape(Class<? super T> type, Struct<T> struct, boolean mutable) {
    this.type = type;
    this.struct = struct;
    this.mutable = mutable;
  }

  boolean describes(Object value) {
    return value.getClass() == type;
  }

  @Override
  void copy(T value, Rows stored, Context context) {
    if (!describes(value)) {
      String held = value.getClass().getName();
      throw new IllegalArgumentException(
          "it holds a " + held + ", which would arrive as a plain " + type.getName());
    }
    struct.read(value, RowCursor.of(stored, context));
  }

  @Override
  @Nullable T build(Rows stored, @Nullable T reuse, Context context) {
    RowCursor from = RowCursor.of(stored, context);
    if (mutable) {
      T value = reuse != null ? reuse : create(stored, context);
      Object enclosing = context.enclosingStruct;
      context.enclosingStruct = value;
      try {
        return struct.write(from, value);
      } finally {
        context.enclosingStruct = enclosing;
      }
    }
    int nullsBefore = context.nullReferences;
    try {
      return struct.write(from, null);
    } catch (RuntimeException e) {
      if (!from.mayRefuseNull(e, nullsBefore)) {
        throw e;
      }
      return AbsentActors.retry(context, () -> build(stored, null, context));
    }
  }

  @SuppressWarnings("unchecked") // It is made by a constructor of T.
  private T create(Rows stored, Context context) {
    Instantiator known = instantiator;
    if (known == null) {
      Set<String> names =
          stored.layout.members.stream().map(Member::name).collect(Collectors.toSet());
      known = Instantiator.of(type, struct.constructors(), names);
      instantiator = known;
    }
    return (T)
        known.create(
            known.takesValues()
                ? new StructArguments(struct, stored, context)
                : Instantiator.Arguments.NONE);
  }

  /** An inner class of a struct belongs to the struct that it is found in. */
  private record StructArguments(Struct<?> struct, Rows stored, Context context)
      implements Instantiator.Arguments {
    @Override
    public boolean has(String name) {
      Field field = find(name);
      return field == null ? name.equals(Instantiator.OUTER) : stored.stamp(0, field) != 0;
    }

    @Override
    public @Nullable Object get(String name) {
      Field field = find(name);
      return field == null
          ? context.enclosingStruct
          : RowCursor.valueOf(struct.shape(field.index), stored, 0, field, context);
    }

    private @Nullable Field find(String name) {
      for (Field field : stored.layout.fields) {
        if (field.member.name().equals(name)) {
          return field;
        }
      }
      return null;
    }
  }

  @Override
  @Nullable T empty(T target, Field field, Context context) {
    Rows zeros = create(field, context);
    for (Field each : zeros.layout.fields) {
      zeros.setZero(0, each, context);
    }
    return build(zeros, target, context);
  }
}
