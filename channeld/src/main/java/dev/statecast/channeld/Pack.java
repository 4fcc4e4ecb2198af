package dev.statecast.channeld;

import dev.statecast.internal.wire.WireWriter;
import java.nio.charset.StandardCharsets;

/** One of the gateway's messages, its {@code MessagePack}, and those that this module sends. */
@SuppressWarnings("ArrayRecordComponent") // Packs are never compared.
record Pack(int channel, int broadcast, int stub, int type, byte[] body) {
  /** The gateway's word for a channel that went with its owner. */
  static final int OWNER_GONE = 0;

  static final int AUTH = 1;
  static final int CREATE = 3;
  static final int REMOVE = 4;
  static final int LIST = 5;
  static final int SUBSCRIBE = 6;
  static final int UNSUBSCRIBE = 7;
  static final int DISCONNECT = 9;

  /** A {@link Note} from a dialler. It is the only one of ours that clients may send. */
  static final int UP = 100;

  /** A {@link Note} to a dialler. */
  static final int DOWN = 101;

  /** A piece of a {@link Broadcast}. */
  static final int SHARED = 102;

  private static final int GLOBAL = 0;
  private static final int SUBWORLD = 3;
  private static final int TO_OWNER = 0;
  private static final int TO_ONE = 1;
  private static final int TO_ALL_BUT_SENDER = 4;

  /** Tells the echo of our own unsubscribing from the news that a peer has left, which has 0. */
  private static final int ECHO_STUB = 1;

  static Pack auth() {
    WireWriter body = new WireWriter();
    body.stringField(1, "statecast");
    return new Pack(GLOBAL, 0, 0, AUTH, body.toByteArray());
  }

  static Pack create(String metadata) {
    return aboutSubworlds(CREATE, metadata);
  }

  /** Asks for the channels whose metadata contains the filter. */
  static Pack list(String filter) {
    return aboutSubworlds(LIST, filter);
  }

  /** A request with a tiny reply. */
  static Pack poke() {
    return list("?");
  }

  /** Sent on the channel itself, so that it comes after all else there. */
  static Pack remove(int channel) {
    return naming(channel, REMOVE, channel);
  }

  static Pack subscribe(int channel, int peer) {
    return naming(channel, SUBSCRIBE, peer);
  }

  static Pack unsubscribe(int channel, int peer) {
    return naming(channel, UNSUBSCRIBE, peer).withStub(ECHO_STUB);
  }

  static Pack disconnect(int peer) {
    return naming(GLOBAL, DISCONNECT, peer);
  }

  /**
   * A peer cannot tell which port it has dialled, so it always wraps a note as a server must. On
   * the client port the gateway wraps it once more, with the sender's true id.
   */
  static Pack up(int channel, int sender, WireWriter note) {
    return forward(channel, TO_OWNER, UP, sender, note);
  }

  static Pack down(int channel, int peer, WireWriter note) {
    if (peer == 0) {
      throw new IllegalArgumentException("a message to peer 0 can crash the gateway");
    }
    return forward(channel, TO_ONE, DOWN, peer, note);
  }

  static Pack shared(int channel, WireWriter piece) {
    return forward(channel, TO_ALL_BUT_SENDER, SHARED, 0, piece);
  }

  static Pack read(byte[] bytes) {
    Fields fields = new Fields(bytes);
    return new Pack(
        fields.number(1), fields.number(2), fields.number(3), fields.number(4), fields.bytes(5));
  }

  Pack withStub(int newStub) {
    return new Pack(channel, broadcast, newStub, type, body);
  }

  Fields fields() {
    return new Fields(body);
  }

  void addTo(WireWriter packet) {
    int start = packet.beginField(1);
    writeUnlessZero(packet, 1, channel);
    writeUnlessZero(packet, 2, broadcast);
    writeUnlessZero(packet, 3, stub);
    writeUnlessZero(packet, 4, type);
    packet.bytesField(5, body);
    packet.end(start);
  }

  private static Pack aboutSubworlds(int type, String text) {
    WireWriter body = new WireWriter();
    body.varintField(1, SUBWORLD);
    body.bytesField(2, text.getBytes(StandardCharsets.UTF_8));
    return new Pack(GLOBAL, 0, 0, type, body.toByteArray());
  }

  private static Pack naming(int channel, int type, int id) {
    WireWriter body = new WireWriter();
    body.varintField(1, id);
    return new Pack(channel, 0, 0, type, body.toByteArray());
  }

  private static Pack forward(int channel, int broadcast, int type, int peer, WireWriter payload) {
    WireWriter body = new WireWriter();
    writeUnlessZero(body, 1, peer);
    body.bytesField(2, payload.toByteArray());
    return new Pack(channel, broadcast, 0, type, body.toByteArray());
  }

  private static void writeUnlessZero(WireWriter out, int number, int value) {
    if (value != 0) {
      out.varintField(number, value);
    }
  }
}
