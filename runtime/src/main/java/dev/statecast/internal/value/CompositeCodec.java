package dev.statecast.internal.value;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A nested message of what changed inside a value, which the receiver merges into its own. */
public abstract class CompositeCodec<C extends Composite> extends Codec {
  /** Asked late, since a struct may hold itself. */
  private final Supplier<Layout> layout;

  CompositeCodec(Supplier<Layout> layout) {
    super(Tags.DELIMITED);
    this.layout = layout;
  }

  /** The columns of what the value holds. */
  public final Layout layout() {
    return layout.get();
  }

  /** An empty value. */
  public abstract C create(Context context);

  /** The {@link HeapSize} of an empty value. */
  abstract long emptySize();

  abstract void writeContent(WireWriter out, C value, int since);

  /** Returns false if the message holds nothing that this schema knows. */
  abstract boolean readContent(WireReader in, C value, Field field, Context context);

  void packContent(WireWriter out, C value, int since) {
    writeContent(out, value, since);
  }

  boolean unpackContent(WireReader in, C value, Field field, Context context) {
    return readContent(in, value, field, context);
  }

  /** Stores a value that has been filled, and stamps it if the count of changes rose meanwhile. */
  public static void commit(
      Rows rows, int row, Field field, Composite value, int changesBefore, Context context) {
    if (rows.object(row, field) != value) {
      rows.setObject(row, field, value, context);
    } else if (context.changes != changesBefore) {
      value.builtIsCurrent = false;
      rows.touch(row, field, context);
    }
  }

  @Override
  final void write(WireWriter out, Rows rows, int row, Field field, int since) {
    int start = out.begin();
    writeContent(out, Objects.requireNonNull(stored(rows, row, field)), since);
    out.end(start);
  }

  /** The packed form has a length too, so that a reader which lacks the actor can pass over it. */
  @Override
  final void pack(WireWriter out, Rows rows, int row, Field field, int since) {
    int start = out.begin();
    packContent(out, Objects.requireNonNull(stored(rows, row, field)), since);
    out.end(start);
  }

  @Override
  final void read(WireReader in, Rows rows, int row, Field field, Context context) {
    merge(in, rows, row, field, /* packed= */ false, context);
  }

  @Override
  final void unpack(WireReader in, Rows rows, int row, Field field, Context context) {
    merge(in, rows, row, field, /* packed= */ true, context);
  }

  private void merge(
      WireReader in, Rows rows, int row, Field field, boolean packed, Context context) {
    if (!context.descend()) {
      throw new MalformedException(field.path + " nests deeper than " + context.nestingLimit());
    }
    int numbers = context.numbers.size();
    try {
      // A message that is refused half way has changed the value without touching it.
      rows.forgetSeen(row, field);
      C old = stored(rows, row, field);
      if (old == null) {
        context.heap.charge(emptySize(), field.path);
      }
      C value = old != null ? old : create(context);
      int changesBefore = context.changes;
      int skippedBefore = context.skipped;
      int outer = in.enter();
      if (packed
          ? unpackContent(in, value, field, context)
          : readContent(in, value, field, context)) {
        commit(rows, row, field, value, changesBefore, context);
      } else if (field == rows.layout.subclass && context.skipped != skippedBefore) {
        // A subclass that this schema lacks arrives as its parent.
        rows.setZero(row, field, context);
      }
      in.leave(outer);
    } finally {
      context.numbers.truncate(numbers);
      context.ascend();
    }
  }

  static void checkSize(long size, Field field, Context context) {
    if (size > context.limits.maxCollectionSize()) {
      throw new MalformedException(
          field.path + " has " + size + " entries, past " + context.collectionLimit());
    }
  }

  @SuppressWarnings("unchecked") // Only this codec's create() fills the field.
  private @Nullable C stored(Rows rows, int row, Field field) {
    return (C) rows.object(row, field);
  }
}
