package dev.statecast.internal.net;

import dev.statecast.Authenticator;
import dev.statecast.Login;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.state.CloseCause;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Who may dial in and what they may spawn: limits, the login check and accepted classes. */
public final class Admission {
  /** The numbers of the classes that peers who dialled in may spawn here. */
  public final BitSet accepted = new BitSet();

  /** Whether a link past a limit may still say hello, to prove that it is exempt. */
  public boolean waitsForHello;

  private final Environment env;
  private final Map<String, Integer> countByHost = new HashMap<>();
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

  void leave(Peer peer) {
    count--;
    countByHost.computeIfPresent(peer.host, (host, links) -> links == 1 ? null : links - 1);
  }

  /** Asks the game's authenticator. Whatever that throws ends up in the returned future. */
  public CompletableFuture<Login> check(Peer peer, String token) {
    closeIfCrowded(peer, 1);
    if (authenticator == null || peer.closeReason() != null) {
      return CompletableFuture.completedFuture(Login.accept());
    }
    CompletableFuture<Login> verdict = new CompletableFuture<>();
    try {
      CompletionStage<?> unused =
          authenticator
              .check(peer, token)
              .thenApply(login -> verdict.complete(Objects.requireNonNull(login, "the login")))
              .exceptionally(verdict::completeExceptionally);
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
      verdict.completeExceptionally(thrown);
    }
    return verdict;
  }

  /** Acts on a finished check, and returns whether the peer is let in. */
  boolean letsIn(Peer peer, CompletableFuture<Login> verdict) {
    try {
      Login login = verdict.join();
      peer.account = login.account();
      if (login.refusal() != null) {
        peer.abort(CloseCause.LOGIN_REFUSED, "the login was refused: " + login.refusal());
      }
    } catch (CompletionException | CancellationException e) {
      // The message may quote the token.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      StackTraceElement[] trace = cause.getStackTrace();
      String where = cause.getClass().getName() + (trace.length == 0 ? "" : " at " + trace[0]);
      env.warnings.add("the authenticator failed with " + where);
      peer.abort(CloseCause.GAME_ERROR, "the login could not be checked");
    }
    return peer.closeReason() == null;
  }

  /** Closes a peer if there are more connections than {@code factor} times a limit. */
  public void closeIfCrowded(Peer peer, long factor) {
    int most = env.limits.maxConnections();
    int perHost = env.limits.maxConnectionsPerAddress();
    if (count > factor * most) {
      peer.abort(
          CloseCause.FULL,
          "the server is full: it has " + most + " connections (Limits.maxConnections)");
    } else if (countByHost.getOrDefault(peer.host, 0) > factor * perHost) {
      String limit = "(Limits.maxConnectionsPerAddress)";
      peer.abort(
          CloseCause.FULL, "more than " + perHost + " connections from one address " + limit);
    }
  }
}
