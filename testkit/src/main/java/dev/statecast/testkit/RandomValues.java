package dev.statecast.testkit;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.EnumCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Makes random stored values of any wire type. */
final class RandomValues {
  private static final int MAX_SIZE = 5;

  /** From here down, a type that holds itself ends. */
  private static final int MAX_DEPTH = 5;

  private static final int[] CODE_POINTS = {0, 'a', 'Z', ' ', '"', 0xDF, 0x4E16, 0x1F600};
  private static final long[] EDGES = {
    0, 1, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE
  };
  private static final double[] FLOATING_EDGES = {
    0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Float.MIN_VALUE
  };

  private final Random random;
  private final List<Object> targets;
  private final Context context;
  private final boolean tame;

  /**
   * @param targets what references may point at
   * @param tame whether to keep to what any class accepts: no null, small numbers, plain words
   */
  RandomValues(Random random, List<Object> targets, Context context, boolean tame) {
    this.random = random;
    this.targets = targets;
    this.context = context;
    this.tame = tame;
  }

  /**
   * Sets one value.
   *
   * @param like a value whose array lengths to keep, as a final array needs
   */
  void fill(Rows rows, int row, Field field, @Nullable Object like, int depth) {
    WireType.Kind kind = field.type.kind();
    boolean nullable = field.type.boxed() || !kind.isPrimitive();
    boolean tooDeep = depth > MAX_DEPTH && field.codec instanceof CompositeCodec;
    if (nullable && (tame ? tooDeep && depth > 2 * MAX_DEPTH : tooDeep || random.nextInt(8) == 0)) {
      rows.setZero(row, field, context);
    } else if (field.codec instanceof EnumCodec codec) {
      List<Member> constants = codec.declaration.members();
      rows.setBits(row, field, constants.isEmpty() ? 0 : pick(constants).number(), context);
    } else if (field.words > 0) {
      rows.setBits(row, field, bits(kind), context);
    } else {
      rows.setObject(row, field, object(field, like, depth), context);
    }
  }

  private @Nullable Object object(Field field, @Nullable Object like, int depth) {
    WireType.Kind kind = field.type.kind();
    return switch (kind) {
      case STRING -> text();
      case BYTES -> {
        byte[] bytes = new byte[like instanceof byte[] old ? old.length : size(0)];
        random.nextBytes(bytes);
        yield bytes;
      }
      case ACTOR -> targets.isEmpty() ? null : new Handle(0, pick(targets));
      case LIST -> list((ListValue) create(field), like, depth);
      case SET, MAP -> map((MapValue) create(field), depth);
      case STRUCT, OPTIONAL -> struct((Rows) create(field), like, depth);
      case UNION -> {
        Rows union = (Rows) create(field);
        fill(union, 0, pick(List.of(union.layout.fields)), null, depth + 1);
        yield union;
      }
      default -> Values.box(kind, bits(kind));
    };
  }

  private Composite create(Field field) {
    return ((CompositeCodec<?>) field.codec).create(context);
  }

  private ListValue list(ListValue list, @Nullable Object like, int depth) {
    list.beginWhole(like instanceof ListValue old ? old.size() : size(depth), context);
    for (int slot = 0; slot < list.size(); slot++) {
      fill(list, slot, list.element, part(like, slot, list.element), depth + 1);
    }
    return list;
  }

  private MapValue map(MapValue map, int depth) {
    map.begin();
    for (int left = size(depth); left > 0; left--) {
      fill(map.probe(), 0, map.probe().key(), null, depth + 1);
      MapEntry entry = map.put(context);
      Field value = entry == null ? null : entry.value();
      if (entry != null && value != null) {
        fill(entry, 0, value, null, depth + 1);
      }
    }
    map.endCapture(true, context);
    return map;
  }

  private Rows struct(Rows struct, @Nullable Object like, int depth) {
    for (Field field : struct.layout.fields) {
      fill(struct, 0, field, part(like, 0, field), depth + 1);
    }
    return struct;
  }

  private static @Nullable Object part(@Nullable Object like, int row, Field field) {
    return like instanceof Rows rows && field.words == 0 ? rows.object(row, field) : null;
  }

  private long bits(WireType.Kind kind) {
    boolean edge = !tame && random.nextInt(3) == 0;
    long whole =
        tame
            ? 1 + random.nextInt(1 << random.nextInt(7))
            : edge ? EDGES[random.nextInt(EDGES.length)] : random.nextLong() >> random.nextInt(64);
    double real =
        edge
            ? FLOATING_EDGES[random.nextInt(FLOATING_EDGES.length)]
            : random.nextDouble() * (double) whole;
    return switch (kind) {
      case BOOL -> random.nextInt(2);
      case BYTE -> (byte) whole;
      case SHORT -> (short) whole;
      case CHAR -> (char) whole;
      case INT -> (int) whole;
      case FLOAT -> Float.floatToRawIntBits((float) real);
      case DOUBLE -> Double.doubleToRawLongBits(real);
      default -> whole;
    };
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int left = size(0); left > 0; left--) {
      text.appendCodePoint(
          tame ? 'a' + random.nextInt(26) : CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
    }
    return text.toString();
  }

  private int size(int depth) {
    return depth >= MAX_DEPTH ? 0 : random.nextInt(MAX_SIZE + 1 - depth);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
