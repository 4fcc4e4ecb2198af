package dev.statecast.internal.net;

import dev.statecast.Limits;
import org.jspecify.annotations.Nullable;

/** Keeps what a client sends within its server's limits. */
public final class ClientPacer {
  /** The network bunches messages up, so the rates and bursts are less than the server's. */
  private static final double SHARE = 0.9;

  private static final double BURST_SECONDS = 0.5;

  /** Bounds on {@link #bytesPerTick}. */
  private static final int MIN_TICK_BYTES = 256 << 10;

  private static final double MAX_TICK_SECONDS = 0.25;

  /** The heap that the server allows the values of one frame's calls. */
  public final long maxDecodedBytes;

  final int maxFrameBytes;
  public final int callsPerFrame;

  private final int messagesPerSecond;
  private final int bytesPerSecond;
  private final RateLimiter frames;
  private final RateLimiter messages;
  private final RateLimiter bytes;
  private long tickNanos;
  private double tickSeconds;

  /** A rate or a size that the welcome does not name is taken to be as this world's own. */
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
    tickSeconds = Math.min((nowNanos - tickNanos) / 1e9, MAX_TICK_SECONDS);
    tickNanos = nowNanos;
    frames.earn(nowNanos);
    messages.earn(nowNanos);
    bytes.earn(nowNanos);
  }

  /** State may overdraw the bytes by a frame, and then merges until they are earned back. */
  boolean affordsMessage() {
    return frames.has(1) && bytes.has(0);
  }

  /** A frame takes no more of a burst than this, so that state never waits long behind it. */
  int bytesPerTick() {
    return Math.max(MIN_TICK_BYTES, (int) (bytesPerSecond * tickSeconds));
  }

  /**
   * A server does not count the answers that it has asked for.
   *
   * @param isFirst whether the frame has no call yet. One that is larger than a burst then needs
   *     only a whole burst, or it would never go.
   */
  boolean affords(EncodedCall call, int frameBytes, boolean isFirst) {
    return (call.isAnswer || messages.has(1))
        && (bytes.has(frameBytes + call.bytes.length) || (isFirst && bytes.isFull()));
  }

  void spendOn(EncodedCall call) {
    messages.spend(call.isAnswer ? 0 : 1);
  }

  void spendOnMessage(int length) {
    frames.spend(1);
    messages.spend(1);
    bytes.spend(length);
  }

  /** The most bytes that one call can have. */
  public int maxCallBytes() {
    return Math.min(maxFrameBytes, bytesPerSecond) - 2 * FrameCapacity.TRAILER_BYTES;
  }

  /** The limit for which a queue would have to wait longer than this, or null. */
  public @Nullable String limitPassedBy(CallQueue queue, double seconds) {
    if (queue.count() > messagesPerSecond * seconds) {
      return "Limits.maxClientMessagesPerSecond";
    }
    return queue.bytes() > bytesPerSecond * seconds ? "Limits.maxClientBytesPerSecond" : null;
  }

  private static int orElse(int given, int own) {
    return given > 0 ? given : own;
  }
}
