package dev.statecast;

/**
 * A NetId is an unsigned 32-bit number in an {@code int}: the connection id of the world that
 * spawned the actor in the high 13 bits, and a counter in the low 19. It is negative from
 * connection 4,096 up. Connection 0 holds the fixed ids.
 */
public final class NetId {
  /** No actor. */
  public static final int NONE = 0;

  private static final int COUNTER_BITS = 19;

  /** The highest counter, 524,287. */
  public static final int MAX_COUNTER = (1 << COUNTER_BITS) - 1;

  /** The highest connection id, 8,191. */
  public static final int MAX_CONNECTION_ID = -1 >>> COUNTER_BITS;

  private NetId() {}

  /** Joins the two parts, or throws {@link IllegalArgumentException} if one is out of range. */
  public static int of(int connectionId, int counter) {
    if (connectionId < 0 || connectionId > MAX_CONNECTION_ID) {
      throw new IllegalArgumentException(
          "connection id " + connectionId + " is not from 0 to " + MAX_CONNECTION_ID);
    }
    if (counter < 0 || counter > MAX_COUNTER) {
      throw new IllegalArgumentException("counter " + counter + " is not from 0 to " + MAX_COUNTER);
    }
    return connectionId << COUNTER_BITS | counter;
  }

  /** The high 13 bits. */
  public static int connectionId(int netId) {
    return netId >>> COUNTER_BITS;
  }

  /** The low 19 bits. */
  public static int counter(int netId) {
    return netId & MAX_COUNTER;
  }

  /** The number with its parts, as in {@code 524290 (1:2)}. */
  public static String toString(int netId) {
    String parts = connectionId(netId) + ":" + counter(netId);
    return Integer.toUnsignedString(netId) + " (" + parts + ")";
  }
}
