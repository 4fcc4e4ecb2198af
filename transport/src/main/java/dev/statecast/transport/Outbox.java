package dev.statecast.transport;

import dev.statecast.transport.shared.MemoryBudget;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Messages on their way from the game to the socket, in pooled pieces. */
final class Outbox {
  /** Small enough for Netty to pool, and for the count of queued bytes to fall smoothly. */
  private static final int MAX_PIECE_BYTES = 256 * 1024;

  private record Message(List<ByteBuf> pieces, int length, boolean compressed) {}

  private final boolean compresses;
  private final MemoryBudget.Account account;
  private final AtomicLong queuedBytes = new AtomicLong();
  private List<Message> waiting = new ArrayList<>();
  private boolean discarded;

  Outbox(boolean compresses, MemoryBudget.Account account) {
    this.account = account;
    this.compresses = compresses;
  }

  /** Queues a copy. True if the outbox was empty, so that the event loop must be told. */
  boolean add(byte[] bytes, int offset, int length) {
    List<ByteBuf> pieces = new ArrayList<>(1 + length / MAX_PIECE_BYTES);
    int copied = 0;
    do {
      int headroom = pieces.isEmpty() ? Framing.HEADROOM_BYTES : 0;
      int count = Math.min(length - copied, MAX_PIECE_BYTES - headroom);
      pieces.add(allocate(headroom, count).writeBytes(bytes, offset + copied, count));
      copied += count;
    } while (copied < length);
    count(length);
    return enqueue(new Message(pieces, length, false));
  }

  long queuedBytes() {
    return queuedBytes.get();
  }

  synchronized boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** Hands all that waits to the channel. On the event loop. */
  void writeTo(Channel channel, Framing framing) {
    for (Message plain : removeAll()) {
      Message message = compresses && framing.allowsCompression() ? compress(plain) : plain;
      List<ByteBuf> pieces = message.pieces();
      for (int i = 0; i < pieces.size(); i++) {
        ByteBuf piece = pieces.get(i);
        int count = piece.readableBytes();
        Object framed =
            i == 0
                ? framing.first(piece, message.length(), message.compressed())
                : framing.next(piece, i == pieces.size() - 1);
        channel.write(framed).addListener(done -> count(-count));
      }
    }
    channel.flush();
  }

  /** Drops the messages that are here and those that come later. */
  synchronized void discard() {
    discarded = true;
    removeAll().forEach(this::drop);
  }

  /** The message itself if it is short, or would not shrink. */
  private Message compress(Message plain) {
    if (plain.length() < Compression.MIN_BYTES) {
      return plain;
    }
    ByteBuf whole = allocate(Framing.HEADROOM_BYTES, plain.length());
    try {
      if (!Compression.deflate(plain.pieces(), whole)) {
        return plain;
      }
      int length = whole.readableBytes();
      List<ByteBuf> pieces = new ArrayList<>();
      // Copied, since slices would hold the plain length in memory while counting as the short one.
      while (whole.isReadable()) {
        int headroom = pieces.isEmpty() ? Framing.HEADROOM_BYTES : 0;
        int count = Math.min(whole.readableBytes(), MAX_PIECE_BYTES - headroom);
        pieces.add(allocate(headroom, count).writeBytes(whole, count));
      }
      count(length);
      drop(plain);
      return new Message(pieces, length, true);
    } finally {
      whole.release();
    }
  }

  private static ByteBuf allocate(int headroom, int length) {
    return ByteBufAllocator.DEFAULT.directBuffer(headroom + length).setIndex(headroom, headroom);
  }

  private synchronized boolean enqueue(Message message) {
    if (discarded) {
      drop(message);
      return false;
    }
    waiting.add(message);
    return waiting.size() == 1;
  }

  private synchronized List<Message> removeAll() {
    List<Message> all = waiting;
    waiting = new ArrayList<>();
    return all;
  }

  private void drop(Message message) {
    message.pieces().forEach(ByteBuf::release);
    count(-message.length());
  }

  private void count(int bytes) {
    queuedBytes.addAndGet(bytes);
    account.add(bytes);
  }
}
