package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Attachments;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a server of a cluster knows of one client. */
final class ClusterClient {
  static final Attachments.Key<ClusterClient> KEY = new Attachments.Key<>();

  final Peer peer;

  /** Identifies it on every server, and lets it into the others. Only it and they know it. */
  final UUID key;

  /** Whether it logged in at another server. */
  final boolean isGuest;

  /** Its views, subscriptions and filters, by {@link Interests.Interest#subject}. */
  final Map<String, Interests.Interest> interests = new LinkedHashMap<>();

  /** By NetId, until when an actor that it owns is expected from another server. */
  final Map<Integer, Long> expected = new HashMap<>();

  /** A guest's login, which completes when another server vouches for its key. */
  final CompletableFuture<Login> verdict = new CompletableFuture<>();

  /** Its share of the {@link WaitingCalls}. */
  final PendingCalls<WaitingCalls.Arrival> waiting;

  final RetryTimer fixedActorResends;

  /** How many of its calls have been forwarded to another server, and wait for an answer. */
  int forwardedRequests;

  ClusterClient(Peer peer, UUID key, boolean isGuest) {
    this.peer = peer;
    this.key = key;
    this.isGuest = isGuest;
    waiting = new PendingCalls<>(peer.env);
    fixedActorResends = new RetryTimer(peer.env, Duration.ofSeconds(1));
  }

  /** Null unless the peer is a client of this server's cluster. */
  static @Nullable ClusterClient of(Remote peer) {
    return peer.get(KEY);
  }

  static ClusterClient require(Remote peer) {
    return Objects.requireNonNull(of(peer));
  }
}
