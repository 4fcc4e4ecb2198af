package dev.statecast.internal.tracking;

import dev.statecast.internal.schema.WireNumbers.ChannelDataField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a tracker's message has beside the states that everyone may see: a frame without those.
 *
 * @param tick the tracker's count of its ticks
 * @param base the tick of the recipient's previous message, or 0
 * @param bytes a {@code Frame}
 * @param welcome the tracker's greeting in a recipient's first message, and else empty
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record TrackedFrame(long tick, long base, byte[] bytes, byte[] welcome) {
  private static final int UPDATES = Tags.of(FrameField.UPDATES, Tags.DELIMITED);

  /**
   * Takes a frame apart, or returns null for a heartbeat.
   *
   * @param states is given the global channel's states
   */
  static @Nullable TrackedFrame split(byte[] frame, long base, byte[] welcome, WireWriter states) {
    WireWriter rest = new WireWriter();
    long tick = 0;
    WireReader in = WireReader.of(frame);
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(FrameField.TICK, Tags.VARINT)) {
        tick = in.varint64();
      } else if (tag == UPDATES) {
        byte[] update = in.bytes(Integer.MAX_VALUE);
        copyUpdate(isGlobal(update) ? withoutStates(update, states) : update, rest);
      } else {
        in.skip(tag);
      }
    }
    rest.varint64Field(FrameField.TICK, tick);
    rest.varint64Field(FrameField.BASE, base);
    return tick == 0 ? null : new TrackedFrame(tick, base, rest.toByteArray(), welcome);
  }

  /** An update that only names its channel is left out. */
  private static void copyUpdate(byte[] update, WireWriter out) {
    if (update.length > 2) {
      out.bytesField(FrameField.UPDATES, update);
    }
  }

  private static byte[] withoutStates(byte[] update, WireWriter states) {
    WireWriter rest = new WireWriter();
    WireReader in = WireReader.of(update);
    while (in.hasMore()) {
      int start = in.position();
      int tag = in.tag();
      if (Tags.number(tag) == UpdateField.DATA) {
        byte[] data = in.bytes(Integer.MAX_VALUE);
        states.raw(data, 0, data.length);
      } else {
        in.skip(tag);
        rest.raw(update, start, in.position() - start);
      }
    }
    return rest.toByteArray();
  }

  /** The whole frame again. */
  byte[] join(byte[] states) {
    WireWriter out = new WireWriter();
    int update = out.beginField(FrameField.UPDATES);
    out.varintField(UpdateField.CHANNEL, ChannelState.GLOBAL_ID);
    out.bytesField(UpdateField.DATA, states);
    out.end(update);
    out.raw(bytes, 0, bytes.length);
    return out.toByteArray();
  }

  /** Finds one in the rest of a channel's message, or returns null. */
  public static @Nullable TrackedFrame read(WireReader in) {
    byte[] frame = null;
    byte[] welcome = {};
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(ChannelDataField.FRAME, Tags.DELIMITED)) {
        if (frame != null) {
          throw new MalformedException("it is two of a tracker's messages, run together");
        }
        frame = in.bytes(Integer.MAX_VALUE);
      } else if (tag == Tags.of(ChannelDataField.WELCOME, Tags.DELIMITED)) {
        welcome = in.bytes(Integer.MAX_VALUE);
      } else {
        in.skip(tag);
      }
    }
    if (frame == null) {
      return null;
    }
    TrackedFrame read =
        new TrackedFrame(
            varint(frame, FrameField.TICK), varint(frame, FrameField.BASE), frame, welcome);
    // So that bad bytes fail here, and not in an accessor.
    read.spawned();
    read.removed();
    return read;
  }

  public void write(WireWriter out) {
    out.bytesField(ChannelDataField.FRAME, bytes);
    if (welcome.length > 0) {
      out.bytesField(ChannelDataField.WELCOME, welcome);
    }
  }

  public List<Integer> spawned() {
    return netIds(Set.of(UpdateField.ENTERED));
  }

  public List<Integer> removed() {
    return netIds(Set.of(UpdateField.LEFT, UpdateField.DESTROYED));
  }

  private List<Integer> netIds(Set<Integer> fields) {
    IntList found = new IntList();
    WireReader frame = WireReader.of(bytes);
    while (frame.hasMore()) {
      int tag = frame.tag();
      if (tag != UPDATES) {
        frame.skip(tag);
        continue;
      }
      byte[] update = frame.bytes(Integer.MAX_VALUE);
      WireReader in = WireReader.of(isGlobal(update) ? update : new byte[0]);
      while (in.hasMore()) {
        int inner = in.tag();
        if (fields.contains(Tags.number(inner))) {
          in.repeated(inner, found);
        } else {
          in.skip(inner);
        }
      }
    }
    return IntStream.range(0, found.size()).mapToObj(found::get).collect(Collectors.toList());
  }

  private static boolean isGlobal(byte[] update) {
    return varint(update, UpdateField.CHANNEL) == ChannelState.GLOBAL_ID;
  }

  private static long varint(byte[] message, int field) {
    long value = 0;
    for (WireReader in = WireReader.of(message); in.hasMore(); ) {
      int tag = in.tag();
      if (tag == Tags.of(field, Tags.VARINT)) {
        value = in.varint64();
      } else {
        in.skip(tag);
      }
    }
    return value;
  }
}
