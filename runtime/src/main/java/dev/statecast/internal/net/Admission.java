package dev.statecast.internal.net;

import dev.statecast.Authenticator;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Who may dial in: the limits on connections, and the game's login check. */
public final class Admission {

  private final Environment env;
  private final Map<String, Integer> countByHost = new HashMap<>();

  /** Whether a link past a limit may yet prove to be a server, or a connection that comes back. */
  public boolean waitsForHello;

  private int count;
  private @Nullable Authenticator authenticator;

  public Admission(Environment env) {
    this.env = env;
  }

  public void setAuthenticator(Authenticator check) {
    authenticator = Objects.requireNonNull(check, "authenticator");
  }

  void arrive(Peer peer) {
    count++;
    countByHost.merge(peer.host, 1, Integer::sum);
    closeIfCrowded(peer, waitsForHello ? 2 : 1);
  }

  public void leave(Peer peer) {
    count--;
    countByHost.computeIfPresent(peer.host, (host, links) -> links == 1 ? null : links - 1);
  }

  /** The verdict on a hello. It never completes with an exception that the peer is told of. */
  public CompletableFuture<Login> check(Peer peer, String token) {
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
      env.warnings.add(
          "the authenticator failed with "
              + Failures.locate(e.getCause() == null ? e : e.getCause()));
      peer.abort("the login could not be checked");
    }
    return peer.closeReason() == null;
  }

  public void closeIfCrowded(Peer peer, long factor) {
    Limits limits = env.limits;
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
