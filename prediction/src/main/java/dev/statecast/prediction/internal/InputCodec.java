package dev.statecast.prediction.internal;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.schema.WireType.Kind;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Turns inputs into bytes and back. Both ends run what was decoded, so both run the same. */
public final class InputCodec implements Handles {
  public static final int MAX_BYTES = 1024;

  /** A list's size takes few bytes, so the decoded value has a limit of its own. */
  private static final int MAX_HEAP_BYTES = 256 << 10;

  /** Whether a NetId will mean the same actor where the input runs. If not, it goes as null. */
  public IntPredicate canName = netId -> true;

  private final Environment env;
  private final Actors actors;
  private final Context context;
  private final WireWriter out = new WireWriter();
  private final WireReader in = new WireReader();

  private byte @Nullable [] lastBytes;
  private @Nullable Rows lastRows;

  public InputCodec(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
    context = env.context.fork(this);
    context.trust(false);
    context.unknown = env.context.unknown;
  }

  /**
   * Returns {@code previous} itself if the bytes are the same.
   *
   * @throws IllegalArgumentException if the authority would refuse the input
   */
  public byte[] encode(StepMethod method, Object input, byte @Nullable [] previous) {
    Rows rows = newRows(method);
    RowCursor.of(rows, context).set(0, Objects.requireNonNull(method.shape), input);
    if (!isFinite(rows)) {
      throw new IllegalArgumentException("it holds a NaN or an infinity");
    }
    byte[] bytes = write(rows);
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException(
          "its " + bytes.length + " bytes are past the limit of " + MAX_BYTES);
    }
    return previous != null && Arrays.equals(bytes, previous) ? previous : bytes;
  }

  /**
   * Null if the input cannot do without an actor that is not here. Throws {@link
   * MalformedException} if the bytes are bad, or what the input's constructor throws.
   */
  public @Nullable Object decode(StepMethod method, byte[] bytes) {
    Rows rows = lastRows;
    // Most steps repeat an input, and all of a world's actors may share it.
    if (rows == null || bytes != lastBytes || rows.layout != env.schema.layoutOf(method)) {
      rows = newRows(method);
      context.heap.reset(MAX_HEAP_BYTES, "the limit for one input");
      ProtobufRows.read(in.wrap(bytes, 0, bytes.length), rows, 0, context);
      if (!isFinite(rows)) {
        throw new MalformedException("an input of " + method + " holds a NaN or an infinity");
      }
      lastRows = rows;
      lastBytes = bytes;
    }
    return RowCursor.of(rows, context).get(0, Objects.requireNonNull(method.shape));
  }

  /**
   * The input whose numbers are zero, whose texts and collections are empty, and whose enums are
   * null. So are the structs in it, unless they are to be zeros too.
   */
  byte[] zero(StepMethod method, boolean fillsStructs) {
    Rows rows = newRows(method);
    fillWithZeros(rows, new HashSet<>(), fillsStructs);
    return write(rows);
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    int netId = actors.netId(actor);
    return netId == NetId.NONE || !canName.test(netId) ? null : ofNetId(netId);
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    return actors.findFrom(env.partition, handle.netId);
  }

  private Rows newRows(StepMethod method) {
    return new Rows(env.schema.layoutOf(method), 1);
  }

  private byte[] write(Rows rows) {
    out.truncate(0);
    ProtobufRows.write(out, rows, 0, rows.layout.fields, 0);
    return out.toByteArray();
  }

  private void fillWithZeros(Rows rows, Set<Layout> enclosing, boolean fillsStructs) {
    enclosing.add(rows.layout);
    for (Field field : rows.layout.fields) {
      if (field != rows.layout.subclass) {
        setZero(rows, field, enclosing, fillsStructs);
      }
    }
    enclosing.remove(rows.layout);
  }

  private void setZero(Rows rows, Field field, Set<Layout> enclosing, boolean fillsStructs) {
    Kind kind = field.type.kind();
    // The input itself is inside the method's row alone, and so is its case if it is sealed.
    boolean staysNull = !fillsStructs && kind.isNamed() && enclosing.size() > 1;
    if (field.codec instanceof CompositeCodec<?> codec
        && !staysNull
        && !enclosing.contains(codec.layout())) {
      Composite value = codec.create(context);
      if (kind == Kind.STRUCT) {
        fillWithZeros((Rows) value, enclosing, fillsStructs);
      } else if (kind == Kind.UNION) {
        setZero((Rows) value, plainestCase(codec.layout()), enclosing, fillsStructs);
      }
      rows.setObject(0, field, value, context);
    } else if (kind == Kind.STRING || kind == Kind.BYTES) {
      rows.setObject(0, field, kind == Kind.STRING ? "" : new byte[0], context);
    } else {
      rows.setZero(0, field, context);
    }
  }

  /** A case such as {@code Rest()} is more likely to mean nothing than one with fields of zeros. */
  private static Field plainestCase(Layout union) {
    return Collections.min(
        Arrays.asList(union.fields),
        Comparator.comparingInt(
            each ->
                each.codec instanceof CompositeCodec<?> codec
                    ? codec.layout().fields.length
                    : Integer.MAX_VALUE));
  }

  private static boolean isFinite(@Nullable Object value) {
    if (value instanceof MapValue map) {
      return map.entries().stream().allMatch(InputCodec::isFinite);
    } else if (value instanceof Rows rows) {
      for (int row = 0; row < rows.size(); row++) {
        for (Field field : rows.layout.fields) {
          boolean isFinite =
              field.words == 0
                  ? isFinite(rows.object(row, field))
                  : !field.type.kind().isFloating()
                      || isFinite(Values.box(field.type.kind(), rows.bits(row, field)));
          if (!isFinite) {
            return false;
          }
        }
      }
    }
    return !(value instanceof Number number) || Double.isFinite(number.doubleValue());
  }
}
