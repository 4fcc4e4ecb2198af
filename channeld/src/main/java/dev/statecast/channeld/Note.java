package dev.statecast.channeld;

import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/**
 * What one end of a link says to the other: the varints of its kind, the link's id and a value, and
 * then its items.
 *
 * <p>Data and the end have a sequence number as their value, since they travel on several of the
 * gateway's channels, which have no mutual order.
 */
final class Note {
  /** The value is the server's key. A dialler on KCP adds {@link #OVER_KCP}, as a varint. */
  static final int OPEN = 1;

  /** The value is the serial of the first broadcast that can be meant for this link. */
  static final int ACCEPT = 2;

  /**
   * The value is the cost of all that the receiver's game has taken. A dialler may add the link's
   * share of its {@link Quota}, as a varint.
   */
  static final int ACK = 3;

  static final int DATA = 4;

  /**
   * Data with a standing order: until the next numbered note, which will come on the same channel,
   * each broadcast there is a whole message of this link and takes a sequence number.
   */
  static final int STANDING = 5;

  static final int END = 6;

  /** From a server to itself, on no link; see {@link Gateway#doubtId}. */
  static final int ECHO = 7;

  static final int OVER_KCP = 1;

  /** An item is a varint with one of these in its low bits. This one has a message's length. */
  static final int START = 0;

  /** A count, and that many bytes of the message. */
  static final int LITERAL = 1;

  /** A channel whose next broadcast's part goes here, and that broadcast's check as a varint. */
  static final int PART = 2;

  static final int ITEM_BITS = 2;

  final int kind;
  final int link;
  final long value;
  final byte[] bytes;

  /** Stands at the next item. */
  final WireReader items;

  Note(byte[] bytes) {
    this.bytes = bytes;
    items = new WireReader().wrap(bytes, 0, bytes.length);
    kind = items.varint();
    link = items.varint();
    value = items.varint64();
  }

  /** Takes off the wrapper that a client has put on its note; see {@link Pack#up}. */
  static Note fromDialler(byte[] payload) {
    boolean wrapped = payload.length > 0 && payload[0] == Tags.of(1, Tags.VARINT);
    return new Note(wrapped ? new Fields(payload).bytes(2) : payload);
  }

  static WireWriter write(int kind, int link, long value) {
    WireWriter note = new WireWriter();
    note.varint(kind);
    note.varint(link);
    note.varint64(value);
    return note;
  }

  static void writeItem(WireWriter items, int type, int value) {
    items.varint64((long) value << ITEM_BITS | type);
  }
}
