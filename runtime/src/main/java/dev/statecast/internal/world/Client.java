package dev.statecast.internal.world;

import dev.statecast.Login;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A peer that is a client of this server's cluster. */
final class Client {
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

  /** Whether the game has closed it, or it has joined anew. */
  boolean isDismissed;

  long nextResendNanos;

  /** Its calls that wait here for their turn, and the heap that they take. */
  int waitingCalls;

  long waitingBytes;

  /** Its calls that have been sent on to another server, and wait for an answer. */
  int forwardedRequests;

  Client(UUID key, boolean isGuest) {
    this.key = key;
    this.isGuest = isGuest;
  }
}
