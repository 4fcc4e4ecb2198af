package dev.statecast.internal.net;

import static dev.statecast.internal.wire.Tags.DELIMITED;

import dev.statecast.NetId;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireNumbers.GreetingField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A message of the handshake, or the goodbye that may end a connection at any time: four magic
 * bytes, the protocol's version, and a protobuf message. No frame starts with the first of them.
 */
public final class HandshakeMessage {
  public static final int MAX_DESCRIPTION_BYTES = 4 << 20;
  public static final int MAX_SHORT_BYTES = 4096;
  static final int MAX_TOKEN_BYTES = 8 << 10;
  private static final int VERSION = 1;
  private static final byte[] MAGIC = {'S', 'T', 'C', 'S'};

  /** Set only in a goodbye. */
  public @Nullable String closeReason;

  public byte[] fingerprint = new byte[0];

  /** The sender's connection id, or 0 to ask for one. */
  public int connectionId;

  /** How many ids after that one are also the sender's. */
  int moreConnectionIds;

  /** The connection id that the receiver is given. */
  int assignedId;

  public int maxFrameBytes;
  boolean locked;
  @Nullable String description;

  /** The numbers of the classes that the listener takes from the dialler. */
  BitSet accepted = new BitSet();

  /** For the listener's authenticator. */
  public String token = "";

  /** The listener's limits on the dialler; 0 for one that it does not name. */
  int messagesPerSecond;

  int bytesPerSecond;
  int callsPerFrame;
  long maxHeldBytes;

  /** The fields that are not listed here, as they are on the wire. Hooks write and read them. */
  public final WireWriter extensions = new WireWriter();

  /** The highest version of the packed encoding that the dialler knows, or the one agreed on. */
  int packedVersion;

  public boolean isDescribed() {
    return description != null;
  }

  public static boolean startsLikeOne(byte[] bytes, int offset, int length) {
    return length > 0 && bytes[offset] == MAGIC[0];
  }

  public static HandshakeMessage read(byte[] bytes, int offset, int length) {
    if (length <= MAGIC.length
        || !Arrays.equals(MAGIC, Arrays.copyOfRange(bytes, offset, offset + MAGIC.length))) {
      throw new MalformedException("the peer does not speak Statecast's protocol");
    }
    WireReader in = new WireReader().wrap(bytes, offset + MAGIC.length, length - MAGIC.length);
    int version = in.varint();
    if (version != VERSION) {
      throw new MalformedException(
          "protocol versions " + VERSION + " and " + version + " cannot talk");
    }
    HandshakeMessage message = new HandshakeMessage();
    while (in.hasMore()) {
      int start = in.position();
      int tag = in.tag();
      if (!message.readField(in, tag)) {
        message.extensions.raw(bytes, start, in.position() - start);
      }
    }
    return message;
  }

  /** An extension that is a number from 0 to {@link Integer#MAX_VALUE}; 0 if it is absent. */
  public int extensionNumber(int field) {
    WireReader in = extension(field, Tags.VARINT);
    return in == null ? 0 : number(in, Tags.of(field, Tags.VARINT), Integer.MAX_VALUE);
  }

  /** A reader at the last value of an extension, or null if it is absent. */
  public @Nullable WireReader extension(int field, int encoding) {
    WireReader in = new WireReader().wrap(extensions.array(), 0, extensions.size());
    int found = 0;
    while (in.hasMore()) {
      int tag = in.tag();
      found = tag == Tags.of(field, encoding) ? in.position() : found;
      in.skip(tag);
    }
    in.seek(found);
    return found == 0 ? null : in;
  }

  public WireWriter write() {
    WireWriter out = new WireWriter();
    out.raw(MAGIC, 0, MAGIC.length);
    out.varint(VERSION);
    if (closeReason != null) {
      out.stringField(GreetingField.CLOSE_REASON, closeReason);
      out.raw(extensions.array(), 0, extensions.size());
      return out;
    }
    out.bytesField(GreetingField.FINGERPRINT, fingerprint);
    out.varintField(GreetingField.CONNECTION_ID, connectionId);
    out.varintField(GreetingField.MORE_CONNECTION_IDS, moreConnectionIds);
    out.varintField(GreetingField.ASSIGNED_ID, assignedId);
    out.varintField(GreetingField.MAX_FRAME_BYTES, maxFrameBytes);
    out.varintField(GreetingField.LOCKED, locked ? 1 : 0);
    accepted.stream().forEach(number -> out.varintField(GreetingField.ACCEPTED, number));
    if (!token.isEmpty()) {
      out.stringField(GreetingField.TOKEN, token);
    }
    if (messagesPerSecond > 0) {
      out.varintField(GreetingField.MESSAGES_PER_SECOND, messagesPerSecond);
      out.varintField(GreetingField.BYTES_PER_SECOND, bytesPerSecond);
      out.varintField(GreetingField.CALLS_PER_FRAME, callsPerFrame);
      out.varint64Field(GreetingField.MAX_HELD_BYTES, maxHeldBytes);
    }
    out.raw(extensions.array(), 0, extensions.size());
    if (packedVersion > 0) {
      out.varintField(GreetingField.PACKED_VERSION, packedVersion);
    }
    if (description != null) {
      out.stringField(GreetingField.DESCRIPTION, description);
    }
    return out;
  }

  /** Returns false if the field is an extension, which it skips. */
  private boolean readField(WireReader in, int tag) {
    int anyInt = Integer.MAX_VALUE;
    int anyId = NetId.MAX_CONNECTION_ID;
    // As in protoc's code, a case is a whole tag. A varint's low three bits are 0.
    switch (tag) {
      case GreetingField.CONNECTION_ID << 3 -> connectionId = number(in, tag, anyId);
      case GreetingField.MORE_CONNECTION_IDS << 3 -> moreConnectionIds = number(in, tag, anyId);
      case GreetingField.ASSIGNED_ID << 3 -> assignedId = number(in, tag, anyId);
      case GreetingField.MAX_FRAME_BYTES << 3 -> maxFrameBytes = number(in, tag, anyInt);
      case GreetingField.LOCKED << 3 -> locked = in.varint64() != 0;
      case GreetingField.MESSAGES_PER_SECOND << 3 -> messagesPerSecond = number(in, tag, anyInt);
      case GreetingField.BYTES_PER_SECOND << 3 -> bytesPerSecond = number(in, tag, anyInt);
      case GreetingField.CALLS_PER_FRAME << 3 -> callsPerFrame = number(in, tag, anyInt);
      case GreetingField.MAX_HELD_BYTES << 3 -> maxHeldBytes = in.varint64();
      case GreetingField.PACKED_VERSION << 3 -> packedVersion = number(in, tag, anyInt);
      case GreetingField.CLOSE_REASON << 3 | DELIMITED -> closeReason = in.string(MAX_SHORT_BYTES);
      case GreetingField.FINGERPRINT << 3 | DELIMITED -> fingerprint = in.bytes(MAX_SHORT_BYTES);
      case GreetingField.TOKEN << 3 | DELIMITED -> token = in.string(MAX_TOKEN_BYTES);
      case GreetingField.DESCRIPTION << 3 | DELIMITED ->
          description = in.string(MAX_DESCRIPTION_BYTES);
      case GreetingField.ACCEPTED << 3, GreetingField.ACCEPTED << 3 | DELIMITED ->
          readAccepted(in, tag);
      default -> {
        in.skip(tag);
        return false;
      }
    }
    return true;
  }

  private void readAccepted(WireReader in, int tag) {
    IntList numbers = new IntList();
    in.repeated(tag, numbers);
    for (int i = 0; i < numbers.size(); i++) {
      if (numbers.get(i) < 0 || numbers.get(i) > Member.MAX_NUMBER) {
        throw new MalformedException("an accepted class has a number above " + Member.MAX_NUMBER);
      }
      accepted.set(numbers.get(i));
    }
  }

  private static int number(WireReader in, int tag, int max) {
    int value = in.uint32();
    if (value < 0 || value > max) {
      throw new MalformedException(
          "field " + Tags.number(tag) + " of the handshake is above " + max);
    }
    return value;
  }
}
