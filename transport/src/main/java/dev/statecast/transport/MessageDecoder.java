package dev.statecast.transport;

import dev.statecast.transport.shared.MemoryBudget;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a byte stream into messages, or joins fragments into them, on the event loop. Netty's own
 * decoder gathers a message in one buffer, which it copies as it grows and cannot pool once it is
 * large; this keeps pooled pieces.
 */
final class MessageDecoder {
  private static final int MAX_PIECE_BYTES = 256 * 1024;

  private final Inbox inbox;
  private final MemoryBudget.Account account;
  private volatile int maxMessageBytes;
  private List<ByteBuf> pieces = new ArrayList<>();
  private long heldBytes;
  private int gatheredBytes;
  private int prefixBytes;
  private long length;
  private int received;
  private boolean compressed;
  private boolean fragmented;

  MessageDecoder(Inbox inbox, MemoryBudget.Account account, int maxMessageBytes) {
    this.account = account;
    this.inbox = inbox;
    this.maxMessageBytes = maxMessageBytes;
  }

  /** Applies to each message whose length has yet to arrive. For any thread. */
  void limit(int maxBytes) {
    maxMessageBytes = maxBytes;
  }

  int limit() {
    return maxMessageBytes;
  }

  /** Refuses a message of this length, which is all of it only if {@code whole}. */
  void checkLength(long bytes, boolean whole) throws ProtocolException {
    int limit = maxMessageBytes;
    if (bytes > limit) {
      throw overLimit((whole ? "" : "at least ") + bytes, limit);
    }
  }

  static ProtocolException overLimit(String bytes, int limit) {
    return new ProtocolException(
        "a message of " + bytes + " bytes is over the limit of " + limit + " bytes");
  }

  /** Reads all the bytes, and puts each message that they complete in the inbox. */
  void decode(ByteBuf bytes) throws ProtocolException {
    while (bytes.isReadable()) {
      if (prefixBytes < Integer.BYTES) {
        readPrefixByte(bytes);
      } else {
        readBody(bytes);
      }
      if (prefixBytes == Integer.BYTES && received == length) {
        finishMessage();
      }
    }
  }

  /** Reads one part of a message whose length is not known before its last part. */
  void decodeFragment(ByteBuf bytes, boolean startsCompressed, boolean last)
      throws ProtocolException {
    long soFar = (long) received + bytes.readableBytes();
    checkLength(soFar, last);
    compressed |= startsCompressed;
    fragmented = true;
    length = last ? soFar : Integer.MAX_VALUE;
    while (bytes.isReadable()) {
      readBody(bytes);
    }
    if (last) {
      finishMessage();
    }
  }

  /** The memory held for the message that is still arriving. */
  long heldBytes() {
    return heldBytes;
  }

  /** Counts the memory in which an earlier handler gathers this link's input. */
  void noteGathered(int bytes) {
    account.add((long) bytes - gatheredBytes);
    gatheredBytes = bytes;
  }

  /** Words to add to the reason when the stream ends here: none between messages. */
  String describeUnfinished() {
    if (fragmented) {
      return ", with a message cut short after " + received + " bytes";
    }
    if (prefixBytes == 0) {
      return "";
    }
    return prefixBytes < Integer.BYTES
        ? ", with a message cut short in its length"
        : ", with a message cut short after " + received + " of " + length + " bytes";
  }

  void discard() {
    pieces.forEach(ByteBuf::release);
    startMessage();
  }

  private void readPrefixByte(ByteBuf bytes) throws ProtocolException {
    length = (length << Byte.SIZE) | bytes.readUnsignedByte();
    prefixBytes++;
    if (prefixBytes == Integer.BYTES) {
      compressed = ((int) length & LengthFraming.COMPRESSED) != 0;
      length &= Integer.MAX_VALUE;
      checkLength(length, true);
    }
  }

  private void readBody(ByteBuf bytes) {
    if (pieces.isEmpty() || !lastPiece().isWritable()) {
      // Room follows the bytes that have come, not the claim: never more than twice as much.
      int earned = Math.min(Math.max(bytes.readableBytes(), received), MAX_PIECE_BYTES);
      int size = (int) Math.min(earned, length - received);
      pieces.add(ByteBufAllocator.DEFAULT.directBuffer(size, size));
      heldBytes += size;
      account.add(size);
    }
    int count = Math.min(bytes.readableBytes(), lastPiece().writableBytes());
    lastPiece().writeBytes(bytes, count);
    received += count;
  }

  private ByteBuf lastPiece() {
    return pieces.get(pieces.size() - 1);
  }

  private void finishMessage() {
    Inbox.Message whole = new Inbox.Message(pieces, received, compressed, System.nanoTime());
    startMessage();
    inbox.add(whole);
  }

  private void startMessage() {
    account.add(-heldBytes);
    heldBytes = 0;
    compressed = false;
    fragmented = false;
    pieces = new ArrayList<>(1);
    prefixBytes = 0;
    length = 0;
    received = 0;
  }
}
