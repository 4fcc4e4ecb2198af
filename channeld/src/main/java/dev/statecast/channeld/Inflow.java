package dev.statecast.channeld;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts one link's notes and broadcasts back together into whole messages, in their order. */
final class Inflow {
  private static final int NONE = -1;

  private record Numbered(Note note, int channel) {}

  /** A whole message, and the cost and the count of notes and pieces up to its end. */
  private record Ready(ByteBuffer message, long cost, long count, long arrivedNanos) {}

  int maxMessageBytes;
  private final boolean fromServer;
  private final Map<Long, Numbered> notes = new HashMap<>();
  private final Map<Integer, ArrayDeque<Broadcast>> broadcasts = new HashMap<>();
  private final ArrayDeque<Ready> ready = new ArrayDeque<>();
  private WireWriter message = new WireWriter();
  private int messageLength = NONE;
  private long next;
  private int standingOn = NONE;
  private boolean ended;
  private boolean discards;

  /** Costs: of all that has come, is in its place, has been polled, and has been acknowledged. */
  private long arrived;

  private long placed;
  private long polled;
  private long acked;

  /** The last three again, as counts of notes and pieces. */
  private long placedCount;

  private long polledCount;
  private long ackedCount;

  private long readyBytes;
  private long polledArrivedNanos;

  Inflow(int maxMessageBytes, boolean fromServer) {
    this.maxMessageBytes = maxMessageBytes;
    this.fromServer = fromServer;
  }

  static MalformedException lost() {
    return new MalformedException("a message was lost in the gateway");
  }

  void add(int channel, Note note) {
    arrived += note.bytes.length + Window.OVERHEAD;
    if (note.value < next || notes.put(note.value, new Numbered(note, channel)) != null) {
      throw new MalformedException("note " + note.value + " came twice");
    }
    advance();
    // One channel keeps its order, and a dialler has no other.
    if ((standingOn == channel || !fromServer) && notes.containsKey(note.value) && !isFlooded()) {
      throw lost();
    }
  }

  /** Drops a broadcast from before {@code firstSerial}, which was meant for an earlier link. */
  void addPiece(int channel, byte[] piece, long firstSerial) {
    ArrayDeque<Broadcast> queue = broadcasts.get(channel);
    Broadcast broadcast = queue == null ? null : queue.peekLast();
    if (broadcast == null || broadcast.isComplete()) {
      broadcast = Broadcast.startingWith(piece);
      if (broadcast.serial < firstSerial) {
        return;
      }
      broadcasts.computeIfAbsent(channel, id -> new ArrayDeque<>()).add(broadcast);
    }
    broadcast.add(piece);
    arrived += piece.length + Window.OVERHEAD;
    advance();
  }

  @Nullable ByteBuffer poll() {
    Ready first = ready.poll();
    if (first == null) {
      return null;
    }
    polledArrivedNanos = first.arrivedNanos();
    polled = first.cost();
    polledCount = first.count();
    readyBytes -= first.message().remaining();
    return first.message();
  }

  /** How long ago the message that was polled last became whole. */
  long waitedNanos() {
    return System.nanoTime() - polledArrivedNanos;
  }

  /** A message larger than the window counts as it grows. */
  boolean owesAck(int share) {
    return (ready.isEmpty() ? placed : polled) - acked
            >= (fromServer ? Window.DIALLER_ACK_BYTES : Window.SERVER_ACK_BYTES)
        || (ready.isEmpty() ? placedCount : polledCount) - ackedCount >= Quota.ackStep(share);
  }

  /** The cost to acknowledge. */
  long takeAck() {
    acked = ready.isEmpty() ? placed : Math.max(acked, polled);
    ackedCount = ready.isEmpty() ? placedCount : Math.max(ackedCount, polledCount);
    return acked;
  }

  /** The memory of the messages that wait, and of the one that is still arriving. */
  long heldBytes() {
    return readyBytes + (messageLength == NONE ? 0 : message.array().length);
  }

  boolean hasEnded() {
    return ended;
  }

  boolean isFlooded() {
    return arrived - acked > (fromServer ? Window.MAX_FROM_SERVER : Window.MAX_FROM_DIALLER);
  }

  /** Drops the messages that wait, and all later ones. */
  void discard() {
    discards = true;
    ready.clear();
    readyBytes = 0;
  }

  private void advance() {
    while (!ended && !isFlooded() && (placeNote() || placeStandingBroadcast())) {
      next++;
    }
  }

  private boolean placeNote() {
    Numbered numbered = notes.get(next);
    if (numbered == null) {
      return false;
    }
    Note note = numbered.note();
    standingOn = NONE;
    while (note.items.hasMore()) {
      if (isFlooded() || !placeItem(note)) {
        return false;
      }
    }
    notes.remove(next);
    placed += note.bytes.length + Window.OVERHEAD;
    placedCount++;
    standingOn = note.kind == Note.STANDING ? numbered.channel() : NONE;
    ended = note.kind == Note.END;
    return true;
  }

  private boolean placeStandingBroadcast() {
    Broadcast whole = take(standingOn);
    if (whole != null) {
      checkNext(whole.bytes.length);
      deliver(ByteBuffer.wrap(whole.bytes));
    }
    return whole != null;
  }

  /** Returns false, and leaves the item unread, if its broadcast has yet to come. */
  private boolean placeItem(Note note) {
    WireReader in = note.items;
    int start = in.position();
    long item = in.varint64();
    int value = (int) Math.min(item >>> Note.ITEM_BITS, Integer.MAX_VALUE);
    switch ((int) item & ((1 << Note.ITEM_BITS) - 1)) {
      case Note.START -> {
        checkNext(value);
        messageLength = value;
        arrived += Window.OVERHEAD;
        placed += Window.OVERHEAD;
      }
      case Note.LITERAL -> {
        if (value > in.remaining()) {
          throw new MalformedException("a note is cut short");
        }
        append(note.bytes, in.position(), value);
        in.seek(in.position() + value);
      }
      case Note.PART -> {
        if (!fromServer) {
          throw new MalformedException("a dialler refers to a broadcast");
        }
        Broadcast broadcast = take(value);
        if (broadcast == null) {
          in.seek(start);
          return false;
        } else if (in.varint() != broadcast.check()) {
          throw lost();
        }
        append(broadcast.bytes, broadcast.partOffset, broadcast.partLength);
      }
      default -> throw new MalformedException("a note has an unknown item");
    }
    if (message.size() == messageLength) {
      deliver(ByteBuffer.wrap(message.toByteArray()));
      messageLength = NONE;
      message = new WireWriter();
    }
    return true;
  }

  private @Nullable Broadcast take(int channel) {
    ArrayDeque<Broadcast> queue = broadcasts.get(channel);
    if (queue == null || !queue.getFirst().isComplete()) {
      return null;
    } else if (queue.size() == 1) {
      broadcasts.remove(channel);
    }
    placed += queue.getFirst().cost;
    placedCount += queue.getFirst().pieceCount;
    return queue.removeFirst();
  }

  private void checkNext(int length) {
    if (messageLength != NONE) {
      throw new MalformedException("a message starts inside another");
    } else if (length > maxMessageBytes) {
      throw new MalformedException(
          "a message of " + length + " bytes is over the limit of " + maxMessageBytes + " bytes");
    }
  }

  private void append(byte[] bytes, int offset, int length) {
    if (length > messageLength - message.size()) {
      throw new MalformedException("a message has more bytes than it announced");
    }
    message.raw(bytes, offset, length);
  }

  private void deliver(ByteBuffer whole) {
    if (!discards) {
      ready.add(new Ready(whole, placed, placedCount, System.nanoTime()));
      readyBytes += whole.remaining();
    }
  }
}
