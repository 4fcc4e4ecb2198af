package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Attachments;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A peer that is a client of this server's cluster. */
final class ClusterClient {
  static final Attachments.Key<ClusterClient> KEY = new Attachments.Key<>();

  /** Names it on every server, and lets it into the others. Only it and they know it. */
  final UUID key;

  /** Whether it logged in at another server. */
  final boolean isGuest;

  /** What it sees, by channel or grid. */
  final Map<String, Interests.Interest> interests = new LinkedHashMap<>();

  /** By NetId, until when an actor of its is expected from another server. */
  final Map<Integer, Long> expected = new HashMap<>();

  /** A guest's login, which completes when a server vouches for its key. */
  final CompletableFuture<Login> verdict = new CompletableFuture<>();

  /** This server's clock in the last marks that it has sent to the client. */
  long clockSent;

  long nextResendNanos;

  /** Its calls that wait here for their turn, and the heap that they take. */
  int waitingCalls;

  long waitingBytes;

  /** Its calls that have been sent on to another server, and wait for an answer. */
  int forwardedRequests;

  ClusterClient(UUID key, boolean isGuest) {
    this.key = key;
    this.isGuest = isGuest;
  }

  /** Null unless the peer is a client of this server's cluster. */
  static @Nullable ClusterClient of(Remote peer) {
    return peer.get(KEY);
  }

  static ClusterClient require(Remote peer) {
    return Objects.requireNonNull(of(peer));
  }
}
