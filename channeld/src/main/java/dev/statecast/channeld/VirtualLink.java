package dev.statecast.channeld;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One end of a link inside a connection to the gateway. An end that closes waits for the other's
 * answer, so that the server has unsubscribed a peer before its socket goes.
 */
abstract class VirtualLink implements Link {
  static final long LINGER_MILLIS = 2_000;
  private static final long NEVER = Long.MAX_VALUE;

  final Gateway gateway;
  final Inflow in;
  final Outflow out = new Outflow(this::sendNumbered);

  /** The dialler picks it. */
  int id;

  private @Nullable String closeReason;
  private long lingersUntil = NEVER;
  private boolean finished;

  VirtualLink(Gateway gateway, Inflow in) {
    this.gateway = gateway;
    this.in = in;
  }

  abstract void transmit(int channel, WireWriter note);

  /** Runs once, before the end is sent, after which the peer may close its socket. */
  void beforeEnd() {}

  /** The share of the quota that this end gives the other. */
  int share() {
    return Quota.NONE;
  }

  /** Runs after the memory that the link holds may have changed. */
  void afterTraffic() {}

  /** Has the transport forget the link. */
  abstract void release();

  @Override
  public void send(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    byte[] message = Arrays.copyOfRange(bytes, offset, offset + length);
    synchronized (gateway.lock) {
      if (closeReason == null) {
        out.add(message);
        afterTraffic();
      }
    }
  }

  @Override
  public @Nullable ByteBuffer poll() {
    synchronized (gateway.lock) {
      ByteBuffer message = in.poll();
      acknowledge();
      afterTraffic();
      return message;
    }
  }

  @Override
  public long waitedNanos() {
    synchronized (gateway.lock) {
      return in.waitedNanos();
    }
  }

  @Override
  public long queuedBytes() {
    synchronized (gateway.lock) {
      return out.queuedBytes();
    }
  }

  @Override
  public void limitMessages(int maxBytes) {
    synchronized (gateway.lock) {
      in.maxMessageBytes = maxBytes;
    }
  }

  @Override
  public @Nullable String closeReason() {
    synchronized (gateway.lock) {
      return closeReason;
    }
  }

  @Override
  public void close() {
    synchronized (gateway.lock) {
      in.discard();
      if (closeReason == null) {
        closeReason = "closed by this side";
        lingersUntil = gateway.now() + LINGER_MILLIS;
        acknowledge();
        out.finish();
      }
    }
  }

  /** Returns whether the note was of any use. */
  boolean take(int channel, Note note) {
    if (note.kind == Note.ACK) {
      return out.takeAck(note.value);
    }
    boolean numbered =
        note.kind == Note.DATA || note.kind == Note.STANDING || note.kind == Note.END;
    if (numbered) {
      receive(() -> in.add(channel, note));
    }
    return numbered;
  }

  final void receive(Runnable input) {
    try {
      input.run();
    } catch (MalformedException e) {
      end(String.valueOf(e.getMessage()));
    }
    if (in.isFlooded()) {
      end("the peer sent more than was acknowledged");
    } else if (in.hasEnded()) {
      end("closed by the peer");
    }
    acknowledge();
    afterTraffic();
  }

  void maintain() {
    if (gateway.now() >= lingersUntil) {
      end("closed by this side");
    }
  }

  /** Ends it at once. What has arrived can still be polled. */
  final void end(String reason) {
    if (!finished) {
      finished = true;
      closeReason = closeReason == null ? reason : closeReason;
      release();
      out.abort();
    }
  }

  final boolean isFinished() {
    return finished;
  }

  final void sendAck() {
    WireWriter note = Note.write(Note.ACK, id, in.takeAck());
    if (share() != Quota.NONE) {
      note.varint(share());
    }
    transmit(Outflow.MAIN, note);
  }

  private void acknowledge() {
    if (!finished && in.owesAck(share())) {
      sendAck();
    }
  }

  private int sendNumbered(int channel, int kind, long value, WireWriter items) {
    if (kind == Note.END) {
      beforeEnd();
    }
    WireWriter note = Note.write(kind, id, value);
    note.raw(items.array(), 0, items.size());
    transmit(channel, note);
    return note.size();
  }
}
