package dev.statecast.channeld;

import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayDeque;

/** Cuts one link's messages into numbered notes, as far as its window and its quota let it. */
final class Outflow {
  /** As a channel: the server's own, on which notes go unless an order stands elsewhere. */
  static final int MAIN = 0;

  /** Where the notes go. */
  interface Wire {
    /** Returns the note's size. */
    int send(int channel, int kind, long value, WireWriter items);
  }

  final Quota quota = new Quota();
  private final Wire wire;
  private final ArrayDeque<byte[]> backlog = new ArrayDeque<>();
  private WireWriter items = new WireWriter();
  private long queuedBytes;

  /** How much of the backlog's first message has gone. */
  private int offset;

  private long next;
  private long cost;
  private long acked;
  private int standingOn = MAIN;
  private boolean paused = true;
  private boolean ending;
  private boolean ended;

  Outflow(Wire wire) {
    this.wire = wire;
  }

  long queuedBytes() {
    return queuedBytes;
  }

  void add(byte[] message) {
    backlog.add(message);
    queuedBytes += message.length;
    pump();
  }

  /** Sends the end after all that is queued. */
  void finish() {
    ending = true;
    pump();
  }

  /** Drops what is queued, and sends the end. */
  void abort() {
    backlog.clear();
    queuedBytes = 0;
    paused = false;
    finish();
  }

  /** Returns whether it acknowledges anything new. */
  boolean takeAck(long value) {
    boolean isNew = value > acked && value <= cost;
    if (isNew) {
      acked = value;
      quota.acknowledged(value);
    }
    pump();
    return isNew;
  }

  /**
   * Counts the gateway's notice to the receiver.
   *
   * @param change 1 for a subscription, -1 for its end
   */
  void countNotice(int change) {
    quota.noticeSent(change, cost);
  }

  /** If a frame could go now, keeps its place until {@link #resume}. */
  boolean reserve() {
    if (paused || ending || !backlog.isEmpty() || !hasRoom()) {
      return false;
    }
    paused = true;
    return true;
  }

  void resume() {
    paused = false;
    pump();
  }

  /** Has the channel's next broadcast taken as a whole message. */
  void writeWhole(int channel, Broadcast broadcast) {
    if (standingOn != channel) {
      endOrderOn(standingOn);
      standingOn = channel;
      emit(Note.STANDING);
    }
    next++;
    count(broadcast);
  }

  void endOrderOn(int channel) {
    if (channel != MAIN && standingOn == channel) {
      emit(Note.DATA);
    }
  }

  /** Starts a message in the reserved place. Literals and parts follow, then {@link #endFrame}. */
  void start(int length) {
    Note.writeItem(items, Note.START, length);
    cost += Window.OVERHEAD;
  }

  void writeLiteral(byte[] bytes, int from, int length) {
    for (int at = from; at < from + length; ) {
      emitIfFull();
      at += writeSome(bytes, at, from + length - at);
    }
  }

  void writePart(int channel, Broadcast broadcast) {
    emitIfFull();
    Note.writeItem(items, Note.PART, channel);
    items.varint(broadcast.check());
    count(broadcast);
  }

  void endFrame() {
    emit(Note.DATA);
  }

  private void pump() {
    while (!paused && !backlog.isEmpty() && hasRoom()) {
      do {
        writeFromBacklog();
      } while (!backlog.isEmpty() && items.size() < Window.PIECE_BYTES && hasRoom());
      // A heartbeat must not cost the standing order.
      emit(standingOn == MAIN ? Note.DATA : Note.STANDING);
    }
    if (!paused && backlog.isEmpty() && ending && !ended) {
      ended = true;
      emit(Note.END);
    }
  }

  private void writeFromBacklog() {
    byte[] message = backlog.getFirst();
    if (offset == 0) {
      start(message.length);
    }
    if (message.length > 0) {
      int count = writeSome(message, offset, message.length - offset);
      offset += count;
      queuedBytes -= count;
    }
    if (offset == message.length) {
      backlog.removeFirst();
      offset = 0;
    }
  }

  private int writeSome(byte[] bytes, int from, int length) {
    int count = Math.min(length, Math.max(1, Window.PIECE_BYTES - items.size()));
    Note.writeItem(items, Note.LITERAL, count);
    items.raw(bytes, from, count);
    return count;
  }

  private boolean hasRoom() {
    return cost - acked < Window.BYTES && quota.allowsNote();
  }

  private void count(Broadcast broadcast) {
    cost += broadcast.cost;
    quota.sent(broadcast.pieceCount, cost);
  }

  private void emitIfFull() {
    if (items.size() >= Window.PIECE_BYTES) {
      emit(Note.DATA);
    }
  }

  private void emit(int kind) {
    cost += wire.send(standingOn, kind, next++, items) + Window.OVERHEAD;
    quota.sent(1, cost);
    items = new WireWriter();
    if (kind != Note.STANDING) {
      standingOn = MAIN;
    }
  }
}
