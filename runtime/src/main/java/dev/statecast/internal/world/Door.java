package dev.statecast.internal.world;

import dev.statecast.Authenticator;
import dev.statecast.Limits;
import dev.statecast.Login;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Who may dial in: the limits on connections, the game's login check, and tokens to resume with.
 */
public final class Door {
  private static final int TOKEN_BYTES = 16;

  private record Successor(Peer peer, int attempt) {}

  private final Engine engine;
  private final long graceNanos;
  private final Map<String, Integer> countByHost = new HashMap<>();
  private final Map<ByteBuffer, Resumption> byToken = new HashMap<>();

  /** Those who have joined anew, by their former tokens: the welcome may not have reached them. */
  private final Map<ByteBuffer, Successor> successors = new HashMap<>();

  private final Map<Peer, ByteBuffer> formerTokens = new HashMap<>();

  /** Why the game closed its latest connections, whose peers may not have heard it. */
  private final Map<ByteBuffer, String> dismissals = new LinkedHashMap<>();

  private int count;
  private @Nullable Authenticator authenticator;
  private @Nullable SecureRandom random;

  Door(Engine engine, Duration resumeGrace) {
    this.engine = engine;
    graceNanos = resumeGrace.toNanos();
  }

  public void setAuthenticator(Authenticator check) {
    authenticator = Objects.requireNonNull(check, "authenticator");
  }

  /** Counts a new link. One past a limit may yet be a server, or a connection that comes back. */
  void arrive(Peer peer) {
    count++;
    countByHost.merge(peer.host, 1, Integer::sum);
    closeIfCrowded(peer, graceNanos > 0 || engine.cluster != null ? 2 : 1);
  }

  void leave(Peer peer) {
    count--;
    countByHost.computeIfPresent(peer.host, (host, links) -> links == 1 ? null : links - 1);
    if (peer.session.resumption != null) {
      byToken.remove(ByteBuffer.wrap(peer.session.resumption.token));
    }
    successors.remove(formerTokens.remove(peer));
  }

  /** The verdict on a hello. It never completes with an exception that the peer is told of. */
  CompletableFuture<Login> check(Peer peer, String token) {
    closeIfCrowded(peer, 1);
    CompletableFuture<Login> verdict = new CompletableFuture<>();
    if (authenticator == null || peer.closeReason() != null) {
      verdict.complete(Login.accept());
      return verdict;
    }
    try {
      CompletionStage<?> unused =
          authenticator
              .check(peer, token)
              .thenAccept(login -> verdict.complete(Objects.requireNonNull(login, "the login")))
              .exceptionally(
                  thrown -> {
                    verdict.completeExceptionally(thrown);
                    return null;
                  });
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
      verdict.completeExceptionally(thrown);
    }
    return verdict;
  }

  /** Draws the conclusions from a finished check, and returns whether the peer is in. */
  boolean letsIn(Peer peer, CompletableFuture<Login> verdict) {
    try {
      Login login = verdict.join();
      peer.account = login.account();
      if (login.refusal() != null) {
        peer.abort("the login was refused: " + login.refusal());
      }
    } catch (CompletionException | CancellationException e) {
      // The message may quote the token.
      engine.warnings.add(
          "the authenticator failed with "
              + Failures.locate(e.getCause() == null ? e : e.getCause()));
      peer.abort("the login could not be checked");
    }
    return peer.closeReason() == null;
  }

  void offerResume(Peer peer, Greeting welcome) {
    if (graceNanos > 0) {
      random = random == null ? new SecureRandom() : random;
      byte[] token = new byte[TOKEN_BYTES];
      random.nextBytes(token);
      Resumption resumption = new Resumption(peer, token, graceNanos);
      peer.session.resumption = resumption;
      byToken.put(ByteBuffer.wrap(token), resumption);
      welcome.resumeToken = token;
      welcome.graceMillis = (int) Math.max(1, graceNanos / 1_000_000);
    }
  }

  void resume(Peer newcomer, Greeting hello) {
    Resumption resumption = byToken.get(ByteBuffer.wrap(hello.resumeToken));
    if (resumption != null && resumption.takeOver(newcomer.session.link, hello)) {
      newcomer.vanish();
    } else if (!repeatsDismissal(newcomer, hello)) {
      Greeting goodbye = new Greeting();
      goodbye.resumeToken = hello.resumeToken;
      newcomer.abort("the connection cannot resume: the server no longer has it", goodbye);
    }
  }

  /** Ends what is left here of the connection that a newcomer takes the place of. */
  void replace(Peer newcomer, Greeting hello) {
    if (repeatsDismissal(newcomer, hello)) {
      return;
    }
    ByteBuffer token = ByteBuffer.wrap(hello.resumeToken);
    Successor last = successors.get(token);
    Resumption first = byToken.get(token);
    Peer former = last != null ? last.peer() : first != null ? first.peer : null;
    if (hello.attempt <= (last != null ? last.attempt() : first != null ? first.attempt : 0)) {
      newcomer.abort("a later try to join has come first");
      return;
    } else if (former != null) {
      formerTokens.remove(former);
      if (former.client != null) {
        former.client.isDismissed = true;
      }
      former.abort("the link was lost, and the peer has joined anew");
    }
    newcomer.predecessor = former;
    successors.put(token, new Successor(newcomer, hello.attempt));
    formerTokens.put(newcomer, token);
  }

  /** Keeps the game's reason, so that a peer which misses it does not come back by itself. */
  void noteDismissal(Peer peer, String reason) {
    Resumption resumption = peer.session.resumption;
    if (resumption != null && !peer.dialled && peer.closeReason() == null) {
      dismissals.put(ByteBuffer.wrap(resumption.token), Peer.oneLine(reason));
      if (dismissals.size() > engine.limits.maxConnections()) {
        dismissals.remove(dismissals.keySet().iterator().next());
      }
    }
  }

  private boolean repeatsDismissal(Peer newcomer, Greeting hello) {
    String reason = dismissals.get(ByteBuffer.wrap(hello.resumeToken));
    if (reason != null) {
      newcomer.abort(reason);
    }
    return reason != null;
  }

  void closeIfCrowded(Peer peer, long factor) {
    Limits limits = engine.limits;
    if (count > factor * limits.maxConnections()) {
      peer.abort(
          "the server is full: it has "
              + limits.maxConnections()
              + " connections (Limits.maxConnections)");
    } else if (countByHost.getOrDefault(peer.host, 0)
        > factor * limits.maxConnectionsPerAddress()) {
      peer.abort(
          "more than "
              + limits.maxConnectionsPerAddress()
              + " connections from one address (Limits.maxConnectionsPerAddress)");
    }
  }
}
