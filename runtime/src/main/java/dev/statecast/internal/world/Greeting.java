package dev.statecast.internal.world;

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
final class Greeting {
  static final int VERSION = 1;
  static final int MAX_TOKEN_BYTES = 8 << 10;

  private static final byte[] MAGIC = {'S', 'T', 'C', 'S'};
  private static final int MAX_DESCRIPTION_BYTES = 4 << 20;
  private static final int MAX_SHORT_BYTES = 4096;

  @Nullable String closeReason;
  byte[] fingerprint = new byte[0];

  /** The sender's connection id, or 0 to ask for one. */
  int connectionId;

  /** How many ids after that one are also the sender's. */
  int moreConnectionIds;

  /** The connection id that the receiver is given. */
  int assignedId;

  int maxFrameBytes;
  boolean locked;
  @Nullable String description;

  /** The numbers of the classes that the listener takes from the dialler. */
  BitSet accepted = new BitSet();

  /** For the listener's authenticator. */
  String token = "";

  /** The listener's limits on the dialler; 0 for one that it does not name. */
  int messagesPerSecond;

  int bytesPerSecond;
  int callsPerFrame;
  long maxHeldBytes;

  /** Given in a welcome, and shown to resume or join anew. In a goodbye: it is not known here. */
  byte[] resumeToken = new byte[0];

  int graceMillis;

  /**
   * In a resume: the dialler's count of its tries, and the last tick that the sender has applied.
   */
  int attempt;

  long ack;

  @Nullable Credentials credentials;

  /** The highest version of the packed encoding that the dialler knows, or the one agreed on. */
  int packedVersion;

  /** Whether a hello with a resume token asks for its old connection, rather than a new one. */
  boolean asksToResume() {
    return resumeToken.length > 0 && maxFrameBytes == 0;
  }

  static boolean startsLikeOne(byte[] bytes, int offset, int length) {
    return length > 0 && bytes[offset] == MAGIC[0];
  }

  static Greeting read(byte[] bytes, int offset, int length) {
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
    Greeting greeting = new Greeting();
    while (in.hasMore()) {
      greeting.readField(in, in.tag());
    }
    return greeting;
  }

  WireWriter write() {
    WireWriter out = new WireWriter();
    out.raw(MAGIC, 0, MAGIC.length);
    out.varint(VERSION);
    if (closeReason != null) {
      out.stringField(GreetingField.CLOSE_REASON, closeReason);
      if (resumeToken.length > 0) {
        out.bytesField(GreetingField.RESUME_TOKEN, resumeToken);
      }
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
    if (resumeToken.length > 0) {
      out.bytesField(GreetingField.RESUME_TOKEN, resumeToken);
      out.varintField(GreetingField.GRACE_MILLIS, graceMillis);
      out.varintField(GreetingField.ATTEMPT, attempt);
    }
    if (ack > 0) {
      out.varint64Field(GreetingField.ACK, ack);
    }
    if (credentials != null) {
      out.bytesField(GreetingField.CREDENTIALS, credentials.write());
    }
    if (packedVersion > 0) {
      out.varintField(GreetingField.PACKED_VERSION, packedVersion);
    }
    if (description != null) {
      out.stringField(GreetingField.DESCRIPTION, description);
    }
    return out;
  }

  private void readField(WireReader in, int tag) {
    if (Tags.number(tag) == GreetingField.ACCEPTED) {
      readAccepted(in, tag);
    } else if (Tags.encoding(tag) == Tags.VARINT) {
      readNumber(in, tag);
    } else if (Tags.encoding(tag) == Tags.DELIMITED) {
      readDelimited(in, tag);
    } else {
      in.skip(tag);
    }
  }

  private void readNumber(WireReader in, int tag) {
    switch (Tags.number(tag)) {
      case GreetingField.CONNECTION_ID -> connectionId = number(in, tag, NetId.MAX_CONNECTION_ID);
      case GreetingField.MORE_CONNECTION_IDS ->
          moreConnectionIds = number(in, tag, NetId.MAX_CONNECTION_ID);
      case GreetingField.ASSIGNED_ID -> assignedId = number(in, tag, NetId.MAX_CONNECTION_ID);
      case GreetingField.MAX_FRAME_BYTES -> maxFrameBytes = number(in, tag, Integer.MAX_VALUE);
      case GreetingField.LOCKED -> locked = in.varint64() != 0;
      case GreetingField.MESSAGES_PER_SECOND ->
          messagesPerSecond = number(in, tag, Integer.MAX_VALUE);
      case GreetingField.BYTES_PER_SECOND -> bytesPerSecond = number(in, tag, Integer.MAX_VALUE);
      case GreetingField.CALLS_PER_FRAME -> callsPerFrame = number(in, tag, Integer.MAX_VALUE);
      case GreetingField.GRACE_MILLIS -> graceMillis = number(in, tag, Integer.MAX_VALUE);
      case GreetingField.ATTEMPT -> attempt = number(in, tag, Integer.MAX_VALUE);
      case GreetingField.MAX_HELD_BYTES -> maxHeldBytes = in.varint64();
      case GreetingField.ACK -> ack = in.varint64();
      case GreetingField.PACKED_VERSION -> packedVersion = number(in, tag, Integer.MAX_VALUE);
      default -> in.skip(tag);
    }
  }

  private void readDelimited(WireReader in, int tag) {
    switch (Tags.number(tag)) {
      case GreetingField.CLOSE_REASON -> closeReason = in.string(MAX_SHORT_BYTES);
      case GreetingField.FINGERPRINT -> fingerprint = in.bytes(MAX_SHORT_BYTES);
      case GreetingField.DESCRIPTION -> description = in.string(MAX_DESCRIPTION_BYTES);
      case GreetingField.TOKEN -> token = in.string(MAX_TOKEN_BYTES);
      case GreetingField.RESUME_TOKEN -> resumeToken = in.bytes(MAX_SHORT_BYTES);
      case GreetingField.CREDENTIALS ->
          credentials = Credentials.read(in.bytes(MAX_DESCRIPTION_BYTES));
      default -> in.skip(tag);
    }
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
