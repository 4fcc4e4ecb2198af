package dev.statecast.internal.conditions;

import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lays conditions over both directions of a real link. It has no thread: what is due moves on when
 * the world next sends or polls.
 */
public final class ConditionedLink implements Link {
  /** Lets a message tell its receiver how long it was due before the world next called. */
  public interface LateMarker {
    byte[] mark(byte[] message, long lateNanos);
  }

  /** Past this much input on its way, the real link is left to fill. */
  private static final int MAX_HELD_BYTES = 1 << 20;

  private static final int MAX_READ_AT_ONCE = 1024;

  private final Link real;
  private final LateMarker marker;
  private final SimulatedPath outgoing;
  private final SimulatedPath incoming;

  /** The real link's end, once all that came before it has been read from there. */
  private @Nullable String endReason;

  private boolean closed;

  public ConditionedLink(Link real, LinkSimulator simulator, LateMarker marker) {
    this.marker = marker;
    this.real = real;
    outgoing = new SimulatedPath(simulator);
    incoming = new SimulatedPath(simulator);
  }

  @Override
  public void send(byte[] bytes, int offset, int length) {
    if (!closed) {
      outgoing.put(Arrays.copyOfRange(bytes, offset, offset + length));
      sendWhatIsDue();
    }
  }

  @Override
  public void sendDatagram(byte[] bytes, int offset, int length) {
    if (!closed) {
      outgoing.putDatagram(Arrays.copyOfRange(bytes, offset, offset + length));
      sendWhatIsDue();
    }
  }

  @Override
  public @Nullable ByteBuffer poll() {
    sendWhatIsDue();
    String realEnd = real.closeReason();
    for (int read = 0; read < MAX_READ_AT_ONCE && incoming.streamBytes() < MAX_HELD_BYTES; read++) {
      ByteBuffer message = real.poll();
      if (message == null) {
        endReason = realEnd;
        break;
      }
      // An empty message takes no room, so it must not be possible to pile them up.
      if (!message.hasRemaining()) {
        return message;
      }
      incoming.put(copy(message), real.waitedNanos());
    }
    return wrap(incoming.take());
  }

  @Override
  public @Nullable ByteBuffer pollDatagram() {
    for (int read = 0; read < MAX_READ_AT_ONCE; read++) {
      ByteBuffer datagram = real.pollDatagram();
      if (datagram == null) {
        break;
      }
      incoming.putDatagram(copy(datagram), real.waitedNanos());
    }
    return wrap(incoming.takeDatagram());
  }

  @Override
  public long waitedNanos() {
    return incoming.waitedNanos();
  }

  @Override
  public long queuedBytes() {
    return outgoing.streamBytes() + real.queuedBytes();
  }

  @Override
  public void limitMessages(int maxBytes) {
    real.limitMessages(maxBytes);
  }

  @Override
  public @Nullable String closeReason() {
    return closed ? real.closeReason() : incoming.isStreamEmpty() ? endReason : null;
  }

  @Override
  public String remoteAddress() {
    return real.remoteAddress();
  }

  @Override
  public String remoteHost() {
    return real.remoteHost();
  }

  @Override
  public int maxDatagramBytes() {
    return real.maxDatagramBytes();
  }

  /** Nothing will call this link again, so the rest of the stream goes without its delay. */
  @Override
  public void close() {
    closed = true;
    for (byte[] message = outgoing.takeEarly(); message != null; message = outgoing.takeEarly()) {
      real.send(message, 0, message.length);
    }
    outgoing.clear();
    incoming.clear();
    real.close();
  }

  private void sendWhatIsDue() {
    for (byte[] message = outgoing.take(); message != null; message = outgoing.take()) {
      byte[] marked = marker.mark(message, outgoing.waitedNanos());
      real.send(marked, 0, marked.length);
    }
    for (byte[] bytes = outgoing.takeDatagram(); bytes != null; bytes = outgoing.takeDatagram()) {
      real.sendDatagram(bytes, 0, bytes.length);
    }
  }

  private static byte[] copy(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  private static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
    return bytes == null ? null : ByteBuffer.wrap(bytes);
  }
}
