package dev.statecast.rooms;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * How often each client may do something. Its address has a share too, so redialling is no help.
 * Since a gateway hides addresses, so has the whole server.
 */
final class Quota {
  private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

  private final Environment env;
  private final long clientCost;
  private final long addressCost;
  private final long serverCost;

  /**
   * By a connection's serial, an address, or this for the server: when its allowance will be whole
   * again.
   */
  private final Map<Object, Long> wholeAt = new HashMap<>();

  /** With 0 clients, addresses and the server have no limit. */
  Quota(Environment env, int perMinute, int clientsPerAddress) {
    this.env = env;
    clientCost = MINUTE / perMinute;
    addressCost = clientsPerAddress == 0 ? 0 : clientCost / clientsPerAddress;
    serverCost = clientsPerAddress == 0 ? 0 : clientCost / env.limits.maxConnections();
  }

  /** Throws unless one more is allowed now. */
  void check(Peer client, String limit) {
    long latest = env.nowNanos + MINUTE;
    if (afterOwn(client) > latest || after(client.host, addressCost) > latest) {
      throw new RoomException(
          Refusal.TOO_MANY_REQUESTS,
          Refusal.TOO_MANY_REQUESTS.words + " (RoomLimits." + limit + ")");
    }
  }

  void spend(Peer client) {
    wholeAt.put(client.serial, afterOwn(client));
    wholeAt.put(client.host, after(client.host, addressCost));
    wholeAt.put(this, Math.min(after(this, serverCost), env.nowNanos + MINUTE));
  }

  void forgetWhole() {
    wholeAt.values().removeIf(nanos -> nanos <= env.nowNanos);
  }

  /**
   * While the server's share is spent, a connection has only what it has earned since it opened. To
   * refuse everyone would let one client lock the others out.
   */
  private long afterOwn(Peer client) {
    long own = after(client.serial, clientCost);
    return after(this, serverCost) > env.nowNanos + MINUTE
        ? Math.max(own, client.startedNanos + MINUTE + clientCost)
        : own;
  }

  private long after(Object key, long cost) {
    return Math.max(wholeAt.getOrDefault(key, 0L), env.nowNanos) + cost;
  }
}
