package dev.statecast.internal.state;

import dev.statecast.annotations.Condition;
import org.jspecify.annotations.Nullable;

/** Compares and combines the conditions that limit who may see an actor. */
public final class Secrecy {
  private Secrecy() {}

  /** Who may see an actor under both conditions: the owner, nobody, or with null everyone. */
  public static @Nullable Condition narrower(@Nullable Condition one, @Nullable Condition other) {
    return ofNumber(Math.max(numberOf(one), numberOf(other)));
  }

  /** Whether the first condition hides something from a peer that the second shows it to. */
  public static boolean hidesMore(@Nullable Condition one, @Nullable Condition other) {
    return numberOf(one) > numberOf(other);
  }

  /** Who may see what a property has been given since its first send; null for everyone. */
  public static @Nullable Condition ofChanges(Condition condition) {
    return switch (condition) {
      case INITIAL_ONLY, SERVER_ONLY -> Condition.SERVER_ONLY;
      case INITIAL_OR_OWNER, OWNER_ONLY -> Condition.OWNER_ONLY;
      case ALWAYS, SKIP_OWNER -> null;
    };
  }

  /** A secrecy as it is stored and sent: a number from 0 to 2. */
  public static int numberOf(@Nullable Condition secrecy) {
    return secrecy == Condition.SERVER_ONLY ? 2 : secrecy == Condition.OWNER_ONLY ? 1 : 0;
  }

  /** Any other number hides the actor from all. */
  public static @Nullable Condition ofNumber(int number) {
    return number == 0 ? null : number == 1 ? Condition.OWNER_ONLY : Condition.SERVER_ONLY;
  }
}
