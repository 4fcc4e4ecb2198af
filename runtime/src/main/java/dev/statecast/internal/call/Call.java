package dev.statecast.internal.call;

import static dev.statecast.internal.wire.Tags.DELIMITED;

import dev.statecast.internal.net.EncodedCall;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.schema.WireNumbers.CallField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@code Call} message of a frame: an event, an RPC, an answer or a request. */
public final class Call {
  public static final UUID NO_CALLER = new UUID(0, 0);

  public static final int MAX_TEXT_BYTES = 4096;
  private static final byte[] NO_VALUES = {};

  /** The heap of this object, and of the rows and the context of its values. */
  private static final int OVERHEAD_BYTES = 512;

  public CallKind kind;
  public int number;
  public int netId;

  /** Pairs a call with its answer; 0 if none is wanted. */
  public int request;

  public byte[] values = NO_VALUES;
  public String text = "";

  /** Orders calls that go by different servers: its number, the one before, and its caller. */
  public long serial;

  public long previous;
  public UUID caller = NO_CALLER;

  /** On the way from an authority: the actor's recent changes of server, as a router wrote them. */
  public byte[] trail = NO_VALUES;

  /** Its number among the calls passed to a delegate. In a return: the first that was not run. */
  public long sequence;

  /** Null until it has been posted. */
  public @Nullable EncodedCall encoded;

  /** Its length in the frame that it came in. */
  int wireBytes;

  /** The last tick that its sender had applied, by the frame that it came in; 0 if not known. */
  public long ack;

  /** The server that has forwarded it here, and is to get the answer. */
  public @Nullable Peer via;

  public Call(CallKind kind) {
    this.kind = kind;
  }

  public static Call about(CallKind kind, int netId) {
    Call call = new Call(kind);
    call.netId = netId;
    return call;
  }

  /** Reads the rest of the current message; null if its kind is one of a later version. */
  static @Nullable Call read(WireReader in) {
    Call call = new Call(CallKind.EVENT);
    call.wireBytes = in.remaining();
    CallKind kind = CallKind.of(0);
    while (in.hasMore()) {
      int tag = in.tag();
      // As in protoc's code, a case is a whole tag. A varint's low three bits are 0.
      switch (tag) {
        case CallField.KIND << 3 -> kind = CallKind.of(in.uint32());
        case CallField.NUMBER << 3 -> call.number = in.uint32();
        case CallField.NET_ID << 3 -> call.netId = in.uint32();
        case CallField.REQUEST << 3 -> call.request = in.uint32();
        case CallField.SERIAL << 3 -> call.serial = in.varint64();
        case CallField.PREVIOUS << 3 -> call.previous = in.varint64();
        case CallField.SEQUENCE << 3 -> call.sequence = in.varint64();
        case CallField.VALUES << 3 | DELIMITED -> call.values = in.bytes(Integer.MAX_VALUE);
        case CallField.TEXT << 3 | DELIMITED -> call.text = in.string(MAX_TEXT_BYTES);
        case CallField.TRAIL << 3 | DELIMITED -> call.trail = in.bytes(MAX_TEXT_BYTES);
        case CallField.CALLER << 3 | DELIMITED ->
            call.caller = WireReader.of(in.bytes(2 * Long.BYTES)).uuid();
        default -> in.skip(tag);
      }
    }
    if (kind == null) {
      return null;
    }
    call.kind = kind;
    return call;
  }

  /** The heap that it takes to keep this call, with decoded values of so many bytes. */
  public long heapBytes(long decodedBytes) {
    return OVERHEAD_BYTES + values.length + 2L * text.length() + decodedBytes;
  }

  /** The same call with no request, for passing on. */
  public Call copy() {
    Call copy = about(kind, netId);
    copy.number = number;
    copy.values = values;
    return copy;
  }

  /** Its decoded values, if any, tell which actors it names and the heap that it will take. */
  EncodedCall encode(@Nullable CallValues decoded, WireWriter scratch) {
    write(scratch);
    byte[] bytes = scratch.toByteArray();
    scratch.reset();
    IntList named = new IntList();
    if (netId != 0) {
      named.add(netId);
    }
    if (decoded == null) {
      return new EncodedCall(bytes, null, isAnswer(), named, 0);
    }
    for (int i = 0; i < decoded.named.size(); i++) {
      named.add(decoded.named.get(i));
    }
    return new EncodedCall(bytes, decoded.source, isAnswer(), named, decoded.heapBytes());
  }

  /** The length of a new event or RPC in a frame, without encoding it. */
  int plainLength() {
    int head = fieldLength(kind.number) + fieldLength(number) + fieldLength(netId);
    int body = head + fieldLength(values.length) + values.length;
    return fieldLength(body) + body;
  }

  boolean isAnswer() {
    return kind == CallKind.RESULT || kind == CallKind.FAILURE;
  }

  private void write(WireWriter out) {
    int start = out.beginField(FrameField.CALLS);
    writeUnlessZero(out, CallField.KIND, kind.number);
    writeUnlessZero(out, CallField.NUMBER, number);
    writeUnlessZero(out, CallField.NET_ID, netId);
    writeUnlessZero(out, CallField.REQUEST, request);
    if (values.length > 0) {
      out.bytesField(CallField.VALUES, values);
    }
    if (!text.isEmpty()) {
      out.stringField(CallField.TEXT, text);
    }
    if (serial != 0) {
      out.varint64Field(CallField.SERIAL, serial);
      out.varint64Field(CallField.PREVIOUS, previous);
    }
    if (sequence != 0) {
      out.varint64Field(CallField.SEQUENCE, sequence);
    }
    if (!caller.equals(NO_CALLER)) {
      int key = out.beginField(CallField.CALLER);
      out.uuid(caller);
      out.end(key);
    }
    if (trail.length > 0) {
      out.bytesField(CallField.TRAIL, trail);
    }
    out.end(start);
  }

  /** A one-byte tag and a varint, or nothing for 0. */
  private static int fieldLength(int value) {
    return value == 0 ? 0 : 1 + WireWriter.varintLength(value);
  }

  private static void writeUnlessZero(WireWriter out, int number, int value) {
    if (value != 0) {
      out.varintField(number, value);
    }
  }
}
