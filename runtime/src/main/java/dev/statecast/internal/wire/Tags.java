package dev.statecast.internal.wire;

/** A protobuf tag: a field's number and how its value is encoded. */
public final class Tags {
  public static final int VARINT = 0;
  public static final int FIXED64 = 1;
  public static final int DELIMITED = 2;
  static final int START_GROUP = 3;
  static final int END_GROUP = 4;
  public static final int FIXED32 = 5;

  private Tags() {}

  public static int of(int number, int encoding) {
    return number << 3 | encoding;
  }

  public static int number(int tag) {
    return tag >>> 3;
  }

  public static int encoding(int tag) {
    return tag & 7;
  }
}
