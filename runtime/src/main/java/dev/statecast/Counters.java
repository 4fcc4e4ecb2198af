package dev.statecast;

/**
 * Live totals of one connection, or of all that a world has had. Read them on the game's thread,
 * and subtract two readings for a rate. Do not implement this.
 */
public interface Counters {
  /** How many bytes of messages have been handed to the transport. */
  long bytesSent();

  /** How many bytes of messages have been taken from the transport. */
  long bytesReceived();

  /** How many frames, heartbeats and handshake messages have been sent. */
  long messagesSent();

  /** How many frames, heartbeats and handshake messages have been received. */
  long messagesReceived();

  /** How many bytes now wait to be sent, in the transport and as events and calls. */
  long queuedBytes();

  /**
   * The smoothed round-trip time, with the wait for a tick at both ends; 0 until it is known. A
   * world's is the mean of its connections'.
   */
  double rttMillis();

  /**
   * The smoothed round-trip time of the network alone, without the waits for a tick; 0 until it is
   * known. A world's is the mean of its connections'.
   *
   * <p>The wait at one end stays in it if that end does not report it: a peer of an older release,
   * or a transport without {@link dev.statecast.spi.Link#waitedNanos}. It is never above {@link
   * #rttMillis}.
   */
  double networkRttMillis();

  /** The time spent decoding and applying frames, with their callbacks. */
  long receiveNanos();

  /** The time spent encoding frames and handing them to the transport. */
  long sendNanos();
}
