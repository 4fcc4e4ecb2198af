package dev.statecast;

import dev.statecast.internal.util.CopyOnWrite;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * What a world takes from its peers and its own game. A peer that sends too much is closed with a
 * reason, and a property of one's own that is too large is an {@linkplain World#onError error}.
 * Other limits make frames wait or calls fail, as their methods say. Immutable.
 */
public final class Limits {
  private static final long EIGHTH_OF_HEAP = Runtime.getRuntime().maxMemory() / 8;
  private static final Limits DEFAULTS = new Limits(new Values());
  private static final Duration LONGEST = Duration.ofDays(365);

  private static final class Values extends CopyOnWrite<Values> {
    int maxFrameBytes = 128 << 20;
    int maxClientFrameBytes = 4 << 20;
    int maxStringBytes = 1 << 20;
    int maxCollectionSize = 1_000_000;
    int maxNesting = 64;
    int maxActorsPerClient = 10_000;
    int maxQueuedBytes = 256 << 10;
    int maxSaveBytes = 1 << 30;
    int maxQueuedCallBytes = 16 << 20;
    int maxCallsPerClientFrame = 10_000;
    Duration callTimeout = Duration.ofSeconds(10);
    Duration horizon = Duration.ofSeconds(30);
    Duration handshakeTimeout = Duration.ofSeconds(10);
    Duration timeout = Duration.ofSeconds(30);
    Duration rejoinTimeout = Duration.ofMinutes(5);
    int maxConnections = 8_190;
    int maxConnectionsPerAddress = 1_024;
    int maxClientMessagesPerSecond = 10_000;
    int maxClientBytesPerSecond = 8 << 20;
    int maxUnackedBytes = 4 << 20;
    long maxHeldBytesPerClient = 32 << 20;
    long maxHeldBytes = EIGHTH_OF_HEAP;
    long maxTotalQueuedBytes = EIGHTH_OF_HEAP;
    Duration recallTimeout = Duration.ofSeconds(5);
  }

  private final Values values;

  private Limits(Values values) {
    this.values = values;
  }

  /** The limits that a world has unless it is given others. */
  public static Limits defaults() {
    return DEFAULTS;
  }

  /** The largest frame from a peer that this world dialled. Default: 128 MiB. */
  public int maxFrameBytes() {
    return values.maxFrameBytes;
  }

  /** A copy with another {@link #maxFrameBytes}. */
  public Limits withMaxFrameBytes(int value) {
    return with(copy -> copy.maxFrameBytes = check("maxFrameBytes", value));
  }

  /** The largest frame from a peer that dialled in. Default: 4 MiB. */
  public int maxClientFrameBytes() {
    return values.maxClientFrameBytes;
  }

  /** A copy with another {@link #maxClientFrameBytes}. */
  public Limits withMaxClientFrameBytes(int value) {
    return with(copy -> copy.maxClientFrameBytes = check("maxClientFrameBytes", value));
  }

  /** The longest string, in UTF-8, or byte array. Default: 1 MiB. */
  public int maxStringBytes() {
    return values.maxStringBytes;
  }

  /** A copy with another {@link #maxStringBytes}. */
  public Limits withMaxStringBytes(int value) {
    return with(copy -> copy.maxStringBytes = check("maxStringBytes", value));
  }

  /** The most entries in one collection or array. Default: 1,000,000. */
  public int maxCollectionSize() {
    return values.maxCollectionSize;
  }

  /** A copy with another {@link #maxCollectionSize}. */
  public Limits withMaxCollectionSize(int value) {
    return with(copy -> copy.maxCollectionSize = check("maxCollectionSize", value, 1 << 27));
  }

  /** How deep structs and collections nest in one property. Default: 64. */
  public int maxNesting() {
    return values.maxNesting;
  }

  /** A copy with another {@link #maxNesting}. */
  public Limits withMaxNesting(int value) {
    return with(copy -> copy.maxNesting = check("maxNesting", value, 256));
  }

  /** The most actors from one peer that dialled in. Default: 10,000. */
  public int maxActorsPerClient() {
    return values.maxActorsPerClient;
  }

  /** A copy with another {@link #maxActorsPerClient}. */
  public Limits withMaxActorsPerClient(int value) {
    return with(copy -> copy.maxActorsPerClient = check("maxActorsPerClient", value));
  }

  /**
   * Nothing is encoded for a link while it has more bytes than this to deliver; one later frame
   * catches up. Default: 256 KiB.
   */
  public int maxQueuedBytes() {
    return values.maxQueuedBytes;
  }

  /** A copy with another {@link #maxQueuedBytes}. */
  public Limits withMaxQueuedBytes(int value) {
    return with(copy -> copy.maxQueuedBytes = check("maxQueuedBytes", value));
  }

  /**
   * The longest that a peer may lag, and so how long a world remembers the past. A peer whose link
   * stays full for this long is closed. Freed ids rest for as long, a client's waiting calls and
   * requested intervals must fit in it, and a cluster keeps track of each crossing for it. Default:
   * 30 seconds.
   */
  public Duration horizon() {
    return values.horizon;
  }

  /** A copy with another {@link #horizon}. */
  public Limits withHorizon(Duration value) {
    return with(copy -> copy.horizon = check("horizon", value));
  }

  /** How long a new link may take to finish the handshake and the login. Default: 10 seconds. */
  public Duration handshakeTimeout() {
    return values.handshakeTimeout;
  }

  /** A copy with another {@link #handshakeTimeout}. */
  public Limits withHandshakeTimeout(Duration value) {
    return with(copy -> copy.handshakeTimeout = check("handshakeTimeout", value));
  }

  /** The largest save that is written or read. Default, and the most: 1 GiB. */
  public int maxSaveBytes() {
    return values.maxSaveBytes;
  }

  /** A copy with another {@link #maxSaveBytes}. */
  public Limits withMaxSaveBytes(int value) {
    return with(copy -> copy.maxSaveBytes = check("maxSaveBytes", value));
  }

  /**
   * The most bytes of reliable events and calls that wait for a link that is full or over its
   * budget. Default: 16 MiB.
   */
  public int maxQueuedCallBytes() {
    return values.maxQueuedCallBytes;
  }

  /** A copy with another {@link #maxQueuedCallBytes}. */
  public Limits withMaxQueuedCallBytes(int value) {
    return with(copy -> copy.maxQueuedCallBytes = check("maxQueuedCallBytes", value));
  }

  /** The most events and calls in one frame from a peer that dialled in. Default: 10,000. */
  public int maxCallsPerClientFrame() {
    return values.maxCallsPerClientFrame;
  }

  /** A copy with another {@link #maxCallsPerClientFrame}. */
  public Limits withMaxCallsPerClientFrame(int value) {
    return with(copy -> copy.maxCallsPerClientFrame = check("maxCallsPerClientFrame", value));
  }

  /** How long a call waits for its result. Default: 10 seconds. */
  public Duration callTimeout() {
    return values.callTimeout;
  }

  /** A copy with another {@link #callTimeout}. */
  public Limits withCallTimeout(Duration value) {
    return with(copy -> copy.callTimeout = check("callTimeout", value));
  }

  /** How long a peer may be silent before its link counts as lost. Default: 30 seconds. */
  public Duration timeout() {
    return values.timeout;
  }

  /** A copy with another {@link #timeout}. */
  public Limits withTimeout(Duration value) {
    return with(copy -> copy.timeout = check("timeout", value));
  }

  /** How long a world tries to join anew after it could not resume. Default: 5 minutes. */
  public Duration rejoinTimeout() {
    return values.rejoinTimeout;
  }

  /** A copy with another {@link #rejoinTimeout}. */
  public Limits withRejoinTimeout(Duration value) {
    return with(copy -> copy.rejoinTimeout = check("rejoinTimeout", value));
  }

  /**
   * The most peers that may have dialled in at once. Default: 8,190, one for each connection id.
   */
  public int maxConnections() {
    return values.maxConnections;
  }

  /** A copy with another {@link #maxConnections}. */
  public Limits withMaxConnections(int value) {
    return with(copy -> copy.maxConnections = check("maxConnections", value));
  }

  /** The most peers that may have dialled in from one host at once. Default: 1,024. */
  public int maxConnectionsPerAddress() {
    return values.maxConnectionsPerAddress;
  }

  /** A copy with another {@link #maxConnectionsPerAddress}. */
  public Limits withMaxConnectionsPerAddress(int value) {
    return with(copy -> copy.maxConnectionsPerAddress = check("maxConnectionsPerAddress", value));
  }

  /**
   * The most messages, events and calls from one peer that dialled in. A world merges its frames
   * and spreads its calls to stay within its server's limit. Default: 10,000.
   */
  public int maxClientMessagesPerSecond() {
    return values.maxClientMessagesPerSecond;
  }

  /** A copy with another {@link #maxClientMessagesPerSecond}. */
  public Limits withMaxClientMessagesPerSecond(int value) {
    return with(
        copy -> copy.maxClientMessagesPerSecond = check("maxClientMessagesPerSecond", value));
  }

  /** The most bytes from one peer that dialled in. Default: 8 MiB. */
  public int maxClientBytesPerSecond() {
    return values.maxClientBytesPerSecond;
  }

  /** A copy with another {@link #maxClientBytesPerSecond}. */
  public Limits withMaxClientBytesPerSecond(int value) {
    return with(copy -> copy.maxClientBytesPerSecond = check("maxClientBytesPerSecond", value));
  }

  /**
   * A link that can resume counts as full while more bytes than this are kept for sending again.
   * Default: 4 MiB.
   */
  public int maxUnackedBytes() {
    return values.maxUnackedBytes;
  }

  /** A copy with another {@link #maxUnackedBytes}. */
  public Limits withMaxUnackedBytes(int value) {
    return with(copy -> copy.maxUnackedBytes = check("maxUnackedBytes", value));
  }

  /**
   * The most heap for the values that one peer which dialled in has sent: for the calls of one
   * frame, and for its actors together with its calls that wait. Default: 32 MiB.
   */
  public long maxHeldBytesPerClient() {
    return values.maxHeldBytesPerClient;
  }

  /** A copy with another {@link #maxHeldBytesPerClient}. */
  public Limits withMaxHeldBytesPerClient(long value) {
    return with(copy -> copy.maxHeldBytesPerClient = check("maxHeldBytesPerClient", value));
  }

  /**
   * The most heap for all peers together: their actors and schemas, and the calls that wait on
   * their way in or out. Past it, the clients that hold most are closed. Default: an eighth of the
   * JVM's largest heap.
   */
  public long maxHeldBytes() {
    return values.maxHeldBytes;
  }

  /** A copy with another {@link #maxHeldBytes}. */
  public Limits withMaxHeldBytes(long value) {
    return with(copy -> copy.maxHeldBytes = check("maxHeldBytes", value));
  }

  /**
   * The most bytes that wait in all clients' links together, or are kept for their resuming. Near
   * it, frames wait and clients that have stopped reading are closed. Default: an eighth of the
   * JVM's largest heap.
   */
  public long maxTotalQueuedBytes() {
    return values.maxTotalQueuedBytes;
  }

  /** A copy with another {@link #maxTotalQueuedBytes}. */
  public Limits withMaxTotalQueuedBytes(long value) {
    return with(copy -> copy.maxTotalQueuedBytes = check("maxTotalQueuedBytes", value));
  }

  /**
   * How long a borrower has to hand back an actor that is {@linkplain World#recall recalled}, after
   * which it is taken back as it is. Default: 5 seconds.
   */
  public Duration recallTimeout() {
    return values.recallTimeout;
  }

  /** A copy with another {@link #recallTimeout}. */
  public Limits withRecallTimeout(Duration value) {
    return with(copy -> copy.recallTimeout = check("recallTimeout", value));
  }

  private Limits with(Consumer<Values> change) {
    return new Limits(values.with(change));
  }

  private static int check(String name, int value) {
    return check(name, value, 1 << 30);
  }

  private static int check(String name, int value, int max) {
    if (value < 1 || value > max) {
      throw new IllegalArgumentException(name + " must be from 1 to " + max + ", not " + value);
    }
    return value;
  }

  private static long check(String name, long value) {
    if (value < 1) {
      throw new IllegalArgumentException(name + " must be above zero, not " + value);
    }
    return value;
  }

  private static Duration check(String name, Duration value) {
    if (value.isNegative() || value.isZero() || value.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(name + " must be above zero and at most a year: " + value);
    }
    return value;
  }
}
