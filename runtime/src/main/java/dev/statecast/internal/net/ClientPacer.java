package dev.statecast.internal.net;

import dev.statecast.Limits;
import dev.statecast.internal.model.CallSource;
import org.jspecify.annotations.Nullable;

/** Keeps what a client sends within its server's limits. */
public final class ClientPacer {
  /** The network bunches messages up, so the rates and bursts are less than the server's. */
  private static final double SHARE = 0.9;

  private static final double BURST_SECONDS = 0.5;

  /** Bounds on {@link #bytesPerTick}. */
  private static final int MIN_TICK_BYTES = 256 << 10;

  private static final double MAX_TICK_SECONDS = 0.25;

  final int maxFrameBytes;
  final int callsPerFrame;

  /** A frame takes no more bytes of calls than this, so that state never waits long behind them. */
  int bytesPerTick = MIN_TICK_BYTES;

  /** The heap that the server allows the values of one frame's calls. */
  private final long maxDecodedBytes;

  private final int messagesPerSecond;
  private final int bytesPerSecond;
  private final RateLimiter frames;
  private final RateLimiter messages;
  private final RateLimiter bytes;
  private long tickNanos;

  /** For a limit that the welcome does not name, this world's own stands in. */
  ClientPacer(HandshakeMessage welcome, Limits own, long nowNanos) {
    maxFrameBytes = orElse(welcome.maxFrameBytes, own.maxClientFrameBytes());
    callsPerFrame = orElse(welcome.callsPerFrame, own.maxCallsPerClientFrame());
    messagesPerSecond = orElse(welcome.messagesPerSecond, own.maxClientMessagesPerSecond());
    bytesPerSecond = orElse(welcome.bytesPerSecond, own.maxClientBytesPerSecond());
    maxDecodedBytes = welcome.maxHeldBytes > 0 ? welcome.maxHeldBytes : Long.MAX_VALUE;
    tickNanos = nowNanos;
    // Half, so that a client which ticks very fast leaves room for its calls.
    frames = new RateLimiter(messagesPerSecond / 2.0, BURST_SECONDS, nowNanos);
    messages = new RateLimiter(messagesPerSecond * SHARE, BURST_SECONDS, nowNanos);
    bytes = new RateLimiter(bytesPerSecond * SHARE, BURST_SECONDS, nowNanos);
  }

  void earn(long nowNanos) {
    double seconds = Math.min((nowNanos - tickNanos) / 1e9, MAX_TICK_SECONDS);
    bytesPerTick = Math.max(MIN_TICK_BYTES, (int) (bytesPerSecond * seconds));
    tickNanos = nowNanos;
    frames.earn(nowNanos);
    messages.earn(nowNanos);
    bytes.earn(nowNanos);
  }

  /** A frame may overdraw the bytes. No other goes until they are earned back. */
  boolean affordsMessage() {
    return frames.has(1) && bytes.has(0);
  }

  /**
   * Charges for one more call in a frame that has {@code count} already, or returns false if the
   * server's limits do not allow it. {@code decodedBytes} is the heap for all of their values.
   */
  boolean takes(
      EncodedCall call, int frameBytes, int count, long decodedBytes, boolean ignoresRate) {
    // A server does not count the answers that it has asked for. A call that is larger than a burst
    // needs only a whole burst, or it would never go.
    boolean isWithinRate =
        (call.isAnswer || messages.has(1))
            && (bytes.has(frameBytes + call.bytes.length) || (count == 0 && bytes.isFull()));
    boolean hasRoom = count < callsPerFrame && (count == 0 || decodedBytes <= maxDecodedBytes);
    boolean takes = hasRoom && (ignoresRate || isWithinRate);
    messages.spend(takes && !call.isAnswer ? 1 : 0);
    return takes;
  }

  void spendOnMessage(int length) {
    frames.spend(1);
    messages.spend(1);
    bytes.spend(length);
  }

  /** Throws an exception that names a call for which the server would close the connection. */
  public void checkFits(CallSource source, int length, long decodedBytes) {
    int most = Math.min(maxFrameBytes, bytesPerSecond) - 2 * CallQueue.TRAILER_BYTES;
    if (length > most) {
      throw new IllegalArgumentException(
          String.format(
              "cannot send %s: its %s bytes are past the %s that the server takes at once; send it in parts",
              source, length, most));
    } else if (decodedBytes > maxDecodedBytes) {
      throw new IllegalArgumentException(
          String.format(
              "cannot send %s: decoded, it takes %s bytes, past the limit of %s (Limits.maxHeldBytesPerClient)",
              source, decodedBytes, maxDecodedBytes));
    }
  }

  /** The name of the limit at which some calls would take longer than this to send, or null. */
  @Nullable String limitPassedBy(int count, long length, double seconds) {
    if (count > messagesPerSecond * seconds) {
      return "Limits.maxClientMessagesPerSecond";
    }
    return length > bytesPerSecond * seconds ? "Limits.maxClientBytesPerSecond" : null;
  }

  private static int orElse(int given, int own) {
    return given > 0 ? given : own;
  }
}
