package dev.statecast.channeld;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Bytes that the gateway copies to a channel's subscribers: a shared part, and the rest of a frame
 * around it if some of them take that whole. Each piece starts with the server's key in four bytes
 * and the varints of the serial, the length, and the part's offset and length.
 */
final class Broadcast {
  private static final int CHECK_MASK = 0x7F;

  final long serial;
  final byte[] bytes;
  final int partOffset;
  final int partLength;

  /** Against the {@link Window}, of the pieces so far. */
  int cost;

  int pieceCount;
  private int filled;

  Broadcast(long serial, byte[] bytes, int partOffset, int partLength) {
    this.serial = serial;
    this.bytes = bytes;
    this.partOffset = partOffset;
    this.partLength = partLength;
  }

  static int keyOf(byte[] piece) {
    return new WireReader().wrap(piece, 0, piece.length).fixed32();
  }

  /** An empty broadcast to {@link #add} this piece and the later ones to. */
  static Broadcast startingWith(byte[] piece) {
    WireReader in = afterKey(piece);
    long serial = in.varint64();
    int length = in.varint();
    int offset = in.varint();
    int partLength = in.varint();
    if ((length | offset | partLength) < 0
        || length > Window.BYTES
        || partLength > length - offset) {
      throw new MalformedException("a broadcast has impossible sizes");
    }
    return new Broadcast(serial, new byte[length], offset, partLength);
  }

  void add(byte[] piece) {
    WireReader in = afterKey(piece);
    boolean follows = in.varint64() == serial;
    for (int size = 0; size < 3; size++) {
      in.varint();
    }
    if (!follows || in.remaining() > bytes.length - filled) {
      throw Inflow.lost();
    }
    System.arraycopy(piece, in.position(), bytes, filled, in.remaining());
    filled += in.remaining();
    cost += piece.length + Window.OVERHEAD;
    pieceCount++;
  }

  boolean isComplete() {
    return filled == bytes.length;
  }

  /** One byte by which a reference shows that it has met the right broadcast. */
  int check() {
    return (int) (serial & CHECK_MASK);
  }

  /** The first free serial whose check follows the previous one's, so that no loss can hide. */
  static long serialAfter(long previous, long firstFree) {
    return firstFree + ((previous + 1 - firstFree) & CHECK_MASK);
  }

  List<WireWriter> cut(int key) {
    List<WireWriter> pieces = new ArrayList<>();
    while (!isComplete()) {
      WireWriter piece = new WireWriter();
      piece.fixed32(key);
      piece.varint64(serial);
      piece.varint(bytes.length);
      piece.varint(partOffset);
      piece.varint(partLength);
      int count = Math.min(Window.PIECE_BYTES, bytes.length - filled);
      piece.raw(bytes, filled, count);
      filled += count;
      cost += piece.size() + Window.OVERHEAD;
      pieceCount++;
      pieces.add(piece);
    }
    return pieces;
  }

  private static WireReader afterKey(byte[] piece) {
    return new WireReader().wrap(piece, Integer.BYTES, piece.length - Integer.BYTES);
  }
}
