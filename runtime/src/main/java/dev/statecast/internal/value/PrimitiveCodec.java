package dev.statecast.internal.value;

import static com.google.protobuf.CodedInputStream.decodeZigZag64;
import static com.google.protobuf.CodedOutputStream.encodeZigZag64;

import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Objects;

/** A primitive or its box. All signed integers share one encoding, so a type can be widened. */
final class PrimitiveCodec extends Codec {
  private static final int EXACT = 0;

  private final WireType.Kind kind;

  PrimitiveCodec(WireType.Kind kind) {
    super(
        !kind.isFloating()
            ? Tags.VARINT
            : kind == WireType.Kind.FLOAT ? Tags.FIXED32 : Tags.FIXED64);
    this.kind = kind;
  }

  @Override
  void write(WireWriter out, Rows rows, int row, Field field, int since) {
    long bits = bitsOf(rows, row, field);
    switch (kind) {
      case FLOAT -> out.fixed32((int) bits);
      case DOUBLE -> out.fixed64(bits);
      case BOOL, CHAR -> out.varint((int) bits);
      default -> out.varint64(encodeZigZag64(bits));
    }
  }

  @Override
  void read(WireReader in, Rows rows, int row, Field field, Context context) {
    long bits =
        switch (kind) {
          case FLOAT -> in.fixed32();
          case DOUBLE -> in.fixed64();
          case BOOL -> in.varint64() == 0 ? 0 : 1;
          case LONG -> decodeZigZag64(in.varint64());
          case CHAR -> read32(in, context);
          default -> decodeZigZag64(read32(in, context));
        };
    if (!fits(bits)) {
      context.skip(field, "a number too large for " + field.type);
    } else {
      store(bits, rows, row, field, context);
    }
  }

  /** With a precision: the number of steps plus one, or 0 and then the exact value. */
  @Override
  void pack(WireWriter out, Rows rows, int row, Field field, int since) {
    if (field.precision != 0) {
      long steps = Precision.toSteps(bitsOf(rows, row, field), field);
      if (steps != Precision.NO_STEPS) {
        out.varint64(encodeZigZag64(steps) + 1);
        return;
      }
      out.varint(EXACT);
    }
    write(out, rows, row, field, since);
  }

  @Override
  void unpack(WireReader in, Rows rows, int row, Field field, Context context) {
    long code = field.precision == 0 ? EXACT : in.varint64();
    if (code == EXACT) {
      read(in, rows, row, field, context);
    } else {
      store(Precision.fromSteps(decodeZigZag64(code - 1), field), rows, row, field, context);
    }
  }

  @Override
  void skipPacked(WireReader in, Field field) {
    if (field.precision == 0 || in.varint64() == EXACT) {
      super.skipPacked(in, field);
    }
  }

  /**
   * Protobuf drops the bits past 32. From a peer that has described another schema they are kept,
   * so that its {@code long} is skipped rather than taken for a wrong {@code int}.
   */
  private static long read32(WireReader in, Context context) {
    return context.names == SenderNames.NUMBERS
        ? Integer.toUnsignedLong(in.uint32())
        : in.varint64();
  }

  private static long bitsOf(Rows rows, int row, Field field) {
    return field.words > 0
        ? rows.bits(row, field)
        : Values.bitsOf(Objects.requireNonNull(rows.object(row, field)));
  }

  private void store(long bits, Rows rows, int row, Field field, Context context) {
    if (field.words > 0) {
      rows.setBits(row, field, bits, context);
    } else {
      context.heap.charge(HeapSize.BOX, field.path);
      rows.setObject(row, field, Values.box(kind, bits), context);
    }
  }

  @Override
  public boolean fits(long bits) {
    return switch (kind) {
      case BOOL -> bits >>> 1 == 0;
      case BYTE -> bits == (byte) bits;
      case SHORT -> bits == (short) bits;
      case CHAR -> bits == (char) bits;
      case INT -> bits == (int) bits;
      default -> true;
    };
  }
}
