package dev.statecast.internal.identity;

import dev.statecast.internal.wire.WireWriter;
import java.security.SecureRandom;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * This server and the others with which it shares its actors.
 *
 * @param <S> what is known of another server
 */
public abstract class ServerSet<S extends OtherServer> {
  public static final int MAX_SERVERS = 64;

  public final int id;

  /** Tells this server from its replacement. */
  public final long incarnation = new SecureRandom().nextLong() | 1;

  public final Map<Integer, S> others = new TreeMap<>();

  /** Completes in the first tick after the game has been set up. */
  public final CompletableFuture<Boolean> serving = new CompletableFuture<>();

  public ServerSet(int id) {
    this.id = id;
  }

  /** Whether a family that this server has sent away may yet come back to it undelivered. */
  public abstract boolean isUnconfirmed(int taker, long epoch);

  public void tellAll(ClusterMessage kind, Consumer<WireWriter> content) {
    others.values().forEach(server -> server.tell(kind, content));
  }
}
