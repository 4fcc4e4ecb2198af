package dev.statecast.tests.types.random;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes a message in one of the many other ways in which protobuf may say the same. */
final class ProtobufScrambler {
  private static final int VARINT = 0;
  private static final int FIXED64 = 1;
  private static final int DELIMITED = 2;
  private static final int START_GROUP = 3;
  private static final int END_GROUP = 4;
  private static final int FIXED32 = 5;
  private static final int UNKNOWN_NUMBER = 100_000;

  private final Random random;

  ProtobufScrambler(Random random) {
    this.random = random;
  }

  byte[] scramble(Message message) {
    return ByteString.copyFrom(fieldsOf(message)).toByteArray();
  }

  /** Each field's records keep their order, and are otherwise shuffled with all others. */
  private List<ByteString> fieldsOf(Message message) {
    List<List<ByteString>> fields = new ArrayList<>();
    message.getAllFields().forEach((field, value) -> fields.add(recordsOf(field, value)));
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      if (random.nextInt(30) == 0) {
        fields.add(new ArrayList<>(List.of(ofWrongType(field))));
      }
    }
    if (random.nextInt(4) == 0) {
      fields.add(new ArrayList<>(List.of(group(UNKNOWN_NUMBER, 3))));
    }
    List<ByteString> records = new ArrayList<>();
    while (!fields.isEmpty()) {
      records.add(fields.get(random.nextInt(fields.size())).remove(0));
      fields.removeIf(List::isEmpty);
    }
    return records;
  }

  private List<ByteString> recordsOf(FieldDescriptor field, Object value) {
    List<ByteString> records = new ArrayList<>();
    if (field.isRepeated()) {
      addRepeated(field, (List<?>) value, records);
      return records;
    } else if (!(value instanceof Message)) {
      if (random.nextInt(3) == 0) {
        records.add(tag(field.getNumber(), wireType(field)).concat(junk(wireType(field))));
      }
      records.add(tag(field.getNumber(), wireType(field)).concat(encode(field, value)));
      return records;
    }
    addOverruledCases(field, records);
    List<ByteString> parts = fieldsOf((Message) value);
    int from = 0;
    do {
      int to = random.nextBoolean() ? parts.size() : random.nextInt(from, parts.size() + 1);
      records.add(delimited(field.getNumber(), parts.subList(from, to)));
      from = to;
    } while (from < parts.size());
    return records;
  }

  /** A case of a oneof starts afresh after another, so its first value leaves no trace. */
  private void addOverruledCases(FieldDescriptor field, List<ByteString> records) {
    if (field.getRealContainingOneof() != null && random.nextBoolean()) {
      for (FieldDescriptor other : field.getRealContainingOneof().getFields()) {
        if (!other.equals(field)) {
          records.add(delimited(field.getNumber(), List.of(tag(1, VARINT).concat(varint(9)))));
          records.add(delimited(other.getNumber(), List.of()));
        }
      }
    }
  }

  private void addRepeated(FieldDescriptor field, List<?> values, List<ByteString> records) {
    for (int from = 0, to; from < values.size(); from = to) {
      boolean packs = field.isPackable() && random.nextBoolean();
      to = packs ? random.nextInt(from, values.size() + 1) : from + 1;
      List<ByteString> run = new ArrayList<>();
      values.subList(from, to).forEach(value -> run.add(encode(field, value)));
      records.add(
          packs
              ? delimited(field.getNumber(), run)
              : tag(field.getNumber(), wireType(field)).concat(run.get(0)));
    }
  }

  private ByteString encode(FieldDescriptor field, Object value) {
    return switch (field.getType()) {
      case MESSAGE -> withLength(ByteString.copyFrom(fieldsOf((Message) value)));
      case STRING -> withLength(ByteString.copyFromUtf8((String) value));
      case BYTES -> withLength((ByteString) value);
      case FLOAT -> fixed(Float.floatToRawIntBits((Float) value), Float.BYTES);
      case DOUBLE -> fixed(Double.doubleToRawLongBits((Double) value), Double.BYTES);
      case BOOL -> varint((Boolean) value ? random.nextLong() | 1 : 0);
      case ENUM -> varint32(((EnumValueDescriptor) value).getNumber());
      case SINT32 -> varint32(CodedOutputStream.encodeZigZag32((Integer) value));
      case SINT64 -> varint(CodedOutputStream.encodeZigZag64((Long) value));
      case UINT32 -> varint32((Integer) value);
      default -> varint((Long) value);
    };
  }

  private static int wireType(FieldDescriptor field) {
    return field.getLiteType().getWireType();
  }

  private ByteString ofWrongType(FieldDescriptor field) {
    int type = List.of(VARINT, FIXED64, DELIMITED, FIXED32).get(random.nextInt(4));
    return type == wireType(field) || (type == DELIMITED && field.isPackable())
        ? group(field.getNumber(), 1)
        : tag(field.getNumber(), type).concat(junk(type));
  }

  private ByteString group(int number, int depth) {
    ByteString inside = tag(1, VARINT).concat(junk(VARINT));
    return tag(number, START_GROUP)
        .concat(depth > 0 ? inside.concat(group(1 + random.nextInt(3), depth - 1)) : inside)
        .concat(tag(number, END_GROUP));
  }

  private ByteString junk(int wireType) {
    return switch (wireType) {
      case VARINT -> varint(random.nextInt(3));
      case FIXED64 -> fixed(random.nextLong(), Long.BYTES);
      case FIXED32 -> fixed(random.nextLong(), Integer.BYTES);
      default -> withLength(ByteString.copyFromUtf8("junk"));
    };
  }

  private ByteString delimited(int number, List<ByteString> parts) {
    return tag(number, DELIMITED).concat(withLength(ByteString.copyFrom(parts)));
  }

  private ByteString withLength(ByteString bytes) {
    return varint(bytes.size(), 5).concat(bytes);
  }

  private ByteString tag(int number, int wireType) {
    return varint(number << 3 | wireType, 5);
  }

  /** The bits past 32 do not count. */
  private ByteString varint32(int value) {
    long high = random.nextInt(4) == 0 ? random.nextLong() << 32 : 0;
    return varint(high | Integer.toUnsignedLong(value));
  }

  private ByteString varint(long value) {
    return varint(value, 10);
  }

  private ByteString varint(long value, int maxBytes) {
    int minBytes = random.nextInt(4) == 0 ? random.nextInt(maxBytes) + 1 : 1;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long rest = value;
    for (; rest >>> 7 != 0 || out.size() + 1 < minBytes; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
    return ByteString.copyFrom(out.toByteArray());
  }

  private static ByteString fixed(long bits, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) (bits >>> (8 * i));
    }
    return ByteString.copyFrom(bytes);
  }
}
