package dev.statecast.internal.value;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.wire.Tags;

/** One column of {@link Rows}: a property, a struct's field, or a collection's keys or values. */
public final class Field {
  public final Member member;
  public final WireType type;

  /** Names the field in messages, as in {@code Hero.gold}. */
  public final String path;

  public final int index;
  public final int number;
  public final Condition condition;
  public final Codec codec;

  /** 1 or 2 for a value in a row's words, 0 for one among its objects. */
  public final int words;

  /** Where the value is among a row's words or objects. */
  public final int offset;

  final int tag;

  /** Floats are most of what a game changes, so they bypass the codec. */
  public final boolean isFloat;

  /** Whether it is a primitive that can hold every value of its protobuf type. */
  final boolean holdsAnyValue;

  /** Whether it can be a null that its value's encoding cannot express. */
  final boolean isNullable;

  /** What a float or a double is rounded to, or 0. */
  public final double precision;

  Field(Member member, String path, int index, int offset, Codec codec) {
    this.member = member;
    this.type = member.requireType();
    this.path = path;
    this.index = index;
    this.number = member.number();
    this.condition = conditionOf(member, Condition.ALWAYS);
    this.codec = codec;
    this.words = type.words();
    this.offset = offset;
    this.tag = Tags.of(number, codec.encoding);
    this.isFloat = words == 1 && type.kind() == WireType.Kind.FLOAT;
    this.holdsAnyValue =
        switch (type.kind()) {
          case BOOL, INT, LONG, FLOAT, DOUBLE -> words > 0;
          default -> false;
        };
    this.isNullable = words == 0 && type.kind() != WireType.Kind.ACTOR;
    String step = member.attributes().get(Attributes.PRECISION);
    this.precision = step != null && type.kind().isFloating() ? Double.parseDouble(step) : 0;
  }

  /** The condition that a class or a property declares, or else the inherited one. */
  public static Condition conditionOf(Entity entity, Condition inherited) {
    String declared = entity.attributes().get(Attributes.CONDITION);
    return declared == null ? inherited : Condition.valueOf(declared);
  }
}
