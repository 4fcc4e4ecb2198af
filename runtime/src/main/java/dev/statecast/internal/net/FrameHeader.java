package dev.statecast.internal.net;

import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;

/** A frame's tick, time and acknowledgement. A frame with no tick is only a heartbeat. */
public final class FrameHeader {
  static final long ABSENT = -1;

  /** Centuries of microseconds, and far from overflowing as nanoseconds. */
  private static final long MAX_NUMBER = 1L << 52;

  private final WireReader in = new WireReader();
  long tick;
  long timeMicros;
  long base;
  long ack;
  boolean ping;
  long echoMicros;
  long heldMicros;
  long waitedMicros;
  long lateMicros;

  /** Whether it has a field for a {@link FrameHook}. */
  public boolean hasExtensions;

  public static boolean isExtension(int tag) {
    return Tags.number(tag) > FrameField.HELD && Tags.encoding(tag) == Tags.DELIMITED;
  }

  public boolean hasTick() {
    return tick != ABSENT;
  }

  public void read(byte[] bytes, int offset, int length) {
    tick = ABSENT;
    timeMicros = ABSENT;
    echoMicros = ABSENT;
    base = 0;
    ack = 0;
    heldMicros = 0;
    waitedMicros = 0;
    lateMicros = 0;
    ping = false;
    hasExtensions = false;
    boolean hasContent = false;
    in.wrap(bytes, offset, length);
    while (in.hasMore()) {
      int tag = in.tag();
      hasExtensions |= isExtension(tag);
      hasContent |=
          tag == Tags.of(FrameField.UPDATES, Tags.DELIMITED)
              || tag == Tags.of(FrameField.CALLS, Tags.DELIMITED);
      switch (Tags.encoding(tag) == Tags.VARINT ? Tags.number(tag) : 0) {
        case FrameField.TICK -> tick = number(tag);
        case FrameField.TIME -> timeMicros = number(tag);
        case FrameField.BASE -> base = number(tag);
        case FrameField.ACK -> ack = number(tag);
        case FrameField.PING -> ping = in.varint64() != 0;
        case FrameField.ECHO -> echoMicros = number(tag);
        case FrameField.WAITED -> waitedMicros = number(tag);
        case FrameField.LATE -> lateMicros = number(tag);
        case FrameField.HELD -> heldMicros = number(tag);
        default -> in.skip(tag);
      }
    }
    if (tick == ABSENT && (timeMicros == ABSENT || hasContent)) {
      throw new MalformedException("a frame has no tick");
    }
  }

  private long number(int tag) {
    long value = in.varint64();
    if (value < 0 || value > MAX_NUMBER) {
      throw new MalformedException("field " + Tags.number(tag) + " of a frame is above 2^52");
    }
    return value;
  }
}
