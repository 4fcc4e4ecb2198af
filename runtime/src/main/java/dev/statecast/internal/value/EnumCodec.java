package dev.statecast.internal.value;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/** An enum, as its constant's number or 0 for null. */
public class EnumCodec extends Codec {
  public final Declaration declaration;
  private final IntMap<Member> constants = new IntMap<>();

  EnumCodec(Declaration declaration) {
    super(Tags.VARINT);
    this.declaration = declaration;
    declaration.members().forEach(constant -> constants.put(constant.number(), constant));
  }

  public @Nullable Member constant(int number) {
    return constants.get(number);
  }

  @Override
  void write(WireWriter out, Rows rows, int row, Field field, int since) {
    out.varint((int) rows.bits(row, field));
  }

  @Override
  void read(WireReader in, Rows rows, int row, Field field, Context context) {
    int number = in.uint32();
    if (fits(number)) {
      rows.setBits(row, field, number, context);
    } else {
      context.skip(field, describe(number, context.names));
    }
  }

  @Override
  public boolean fits(long bits) {
    return bits == 0 || (bits == (int) bits && constant((int) bits) != null);
  }

  /** Names a number that this schema lacks. */
  String describe(int number, SenderNames names) {
    return names.ofMember("constant", declaration.name(), number);
  }
}
