package dev.statecast.internal.identity;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireWriter;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * This server and the others with which it shares its actors.
 *
 * @param <S> what is known of another server
 */
public abstract class ServerSet<S extends OtherServer> {
  public static final int MAX_SERVERS = 64;

  public final int id;

  /** See {@link OtherServer#incarnation}. */
  public final long incarnation = new SecureRandom().nextLong() | 1;

  public final Map<Integer, S> others = new TreeMap<>();

  /** Completes in the first tick after the game has been set up. */
  public final CompletableFuture<Boolean> serving = new CompletableFuture<>();

  public ServerSet(int id) {
    this.id = id;
  }

  /** Refuses input that names too many servers. The words start the message. */
  public static void checkCount(int servers, String words) {
    if (servers > MAX_SERVERS) {
      throw new MalformedException(words + " more than " + MAX_SERVERS + " servers");
    }
  }

  /** Whether this server may yet have to take back a family that it has sent away. */
  public abstract boolean isUnconfirmed(int taker, long epoch);

  public void tellAll(ClusterMessage kind, Consumer<WireWriter> content) {
    others.values().forEach(server -> server.tell(kind, content));
  }

  <T> void tellAllEach(ClusterMessage kind, Collection<T> items, BiConsumer<WireWriter, T> writer) {
    others.values().forEach(server -> server.tellEach(kind, items, writer));
  }
}
