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

  /** A whole message, and the cost of the stream up to its end. */
  private record Ready(ByteBuffer message, long cost) {}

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
    polled = first.cost();
    return first.message();
  }

  /** The cost to acknowledge now, or 0. A message larger than the window counts as it grows. */
  long takeAck() {
    long taken = ready.isEmpty() ? placed : polled;
    if (taken - acked < Window.ACK_BYTES) {
      return 0;
    }
    acked = taken;
    return taken;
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
      ready.add(new Ready(whole, placed));
    }
  }
}
