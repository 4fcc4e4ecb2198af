package dev.statecast.rooms;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * How often each client may do something. Its address has a share too, so redialling is no help.
 */
final class Quota {
  private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

  private final Environment env;
  private final long clientCost;
  private final long addressCost;

  /** By a connection's serial or an address: when its allowance will be whole again. */
  private final Map<Object, Long> wholeAt = new HashMap<>();

  /** With 0 clients, addresses have no limit. */
  Quota(Environment env, int perMinute, int clientsPerAddress) {
    this.env = env;
    clientCost = MINUTE / perMinute;
    addressCost = clientsPerAddress == 0 ? 0 : clientCost / clientsPerAddress;
  }

  /** Throws unless one more is allowed now. */
  void check(Peer client, String limit) {
    long latest = env.nowNanos + MINUTE;
    if (after(client.serial, clientCost) > latest || after(client.host, addressCost) > latest) {
      throw new RoomException(
          Refusal.TOO_MANY_REQUESTS,
          Refusal.TOO_MANY_REQUESTS.words + " (RoomLimits." + limit + ")");
    }
  }

  void spend(Peer client) {
    wholeAt.put(client.serial, after(client.serial, clientCost));
    wholeAt.put(client.host, after(client.host, addressCost));
  }

  void forgetWhole() {
    wholeAt.values().removeIf(nanos -> nanos <= env.nowNanos);
  }

  private long after(Object key, long cost) {
    return Math.max(wholeAt.getOrDefault(key, 0L), env.nowNanos) + cost;
  }
}
