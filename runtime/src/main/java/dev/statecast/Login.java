package dev.statecast;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The verdict on a peer's token. */
public final class Login {
  private final @Nullable Object account;
  private final @Nullable String refusal;

  private Login(@Nullable Object account, @Nullable String refusal) {
    this.account = account;
    this.refusal = refusal;
  }

  /** Lets the peer in. */
  public static Login accept() {
    return new Login(null, null);
  }

  /** Lets the peer in, and makes any object its {@link Connection#account}. */
  public static Login accept(Object account) {
    return new Login(Objects.requireNonNull(account, "account"), null);
  }

  /** Keeps the peer out, and tells it why. */
  public static Login refuse(String reason) {
    return new Login(null, Objects.requireNonNull(reason, "reason"));
  }

  /** What the peer was accepted as, or null. */
  public @Nullable Object account() {
    return account;
  }

  /** Why the peer was refused, or null if it was accepted. */
  public @Nullable String refusal() {
    return refusal;
  }
}
