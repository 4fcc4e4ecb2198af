package dev.statecast.internal.world;

import dev.statecast.internal.schema.WireNumbers.CallField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@code Call} message of a frame: an event, an RPC, an answer or a request. */
final class Call {
  /** In the order of their numbers on the wire. */
  enum Kind {
    EVENT,
    RPC,
    RESULT,
    FAILURE,
    SUBSCRIBE,
    UNSUBSCRIBE,
    RECALL,
    RETURN,
    DESPAWN,
    NOTE
  }

  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final byte[] NO_VALUES = {};
  private static final int MAX_TEXT_BYTES = 4096;

  /** This object, and the rows and the context of its values. */
  private static final int OVERHEAD_BYTES = 512;

  Kind kind;
  int number;
  int netId;

  /** Not 0 if an answer is wanted, and in that answer. */
  int request;

  byte[] values = NO_VALUES;
  String text = "";

  /** In a cluster, on the way to an authority: its number, the one before it, and who made it. */
  long serial;

  long previous;
  UUID caller = Note.NOBODY;

  /** In a cluster, on the way from an authority: the actor's recent handovers. */
  List<Journey.Leg> trail = List.of();

  /**
   * On the way to a borrower, its number; in a return, that of the next. See {@link
   * ForwardedCalls}.
   */
  long sequence;

  /** Null until it has been posted. */
  @Nullable EncodedCall encoded;

  /** Its length in the frame that it came in. */
  int wireBytes;

  /** The server that has forwarded it here, and is to get the answer. */
  @Nullable Peer via;

  Call(Kind kind) {
    this.kind = kind;
  }

  static Call about(Kind kind, int netId) {
    Call call = new Call(kind);
    call.netId = netId;
    return call;
  }

  /** Reads the rest of the current message; null if its kind is one of a later version. */
  static @Nullable Call read(WireReader in) {
    Call call = new Call(Kind.EVENT);
    call.wireBytes = in.remaining();
    int kind = 0;
    while (in.hasMore()) {
      int tag = in.tag();
      if (Tags.encoding(tag) == Tags.DELIMITED) {
        call.readDelimited(in, tag);
      } else if (Tags.encoding(tag) != Tags.VARINT) {
        in.skip(tag);
      } else {
        switch (Tags.number(tag)) {
          case CallField.KIND -> kind = in.uint32();
          case CallField.NUMBER -> call.number = in.uint32();
          case CallField.NET_ID -> call.netId = in.uint32();
          case CallField.REQUEST -> call.request = in.uint32();
          case CallField.SERIAL -> call.serial = in.varint64();
          case CallField.PREVIOUS -> call.previous = in.varint64();
          case CallField.SEQUENCE -> call.sequence = in.varint64();
          default -> in.skip(tag);
        }
      }
    }
    if (kind < 0 || kind >= KINDS.size()) {
      return null;
    }
    call.kind = KINDS.get(kind);
    return call;
  }

  /** The heap that it takes to keep this call, with decoded values of so many bytes. */
  long heapBytes(long decodedBytes) {
    return OVERHEAD_BYTES + values.length + 2L * text.length() + decodedBytes;
  }

  /** The same call with no request, for passing on. */
  Call copy() {
    Call copy = about(kind, netId);
    copy.number = number;
    copy.values = values;
    return copy;
  }

  /** Appends it to a frame. */
  void write(WireWriter out) {
    int start = out.beginField(FrameField.CALLS);
    writeUnlessZero(out, CallField.KIND, KINDS.indexOf(kind));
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
    if (!caller.equals(Note.NOBODY)) {
      int key = out.beginField(CallField.CALLER);
      Note.writeKey(out, caller);
      out.end(key);
    }
    if (!trail.isEmpty()) {
      out.bytesField(CallField.TRAIL, Journey.Leg.writeAll(trail));
    }
    out.end(start);
  }

  private void readDelimited(WireReader in, int tag) {
    switch (Tags.number(tag)) {
      case CallField.VALUES -> values = in.bytes(Integer.MAX_VALUE);
      case CallField.TEXT -> text = in.string(MAX_TEXT_BYTES);
      case CallField.CALLER -> caller = Note.readKey(Note.read(in.bytes(Note.KEY_BYTES)));
      case CallField.TRAIL -> trail = Journey.Leg.readAll(Note.read(in.bytes(MAX_TEXT_BYTES)));
      default -> in.skip(tag);
    }
  }

  private static void writeUnlessZero(WireWriter out, int number, int value) {
    if (value != 0) {
      out.varintField(number, value);
    }
  }
}
