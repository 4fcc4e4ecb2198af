package dev.statecast.internal.construct;

import java.lang.reflect.AccessibleObject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Opens the game's members to reflection, without the game's modules having to be open. */
public final class Access {
  private static final List<Consumer<AccessibleObject>> OPENERS = new CopyOnWriteArrayList<>();

  private Access() {}

  /** An opener calls {@code setAccessible} from inside a named module. */
  public static void addOpener(Consumer<AccessibleObject> opener) {
    OPENERS.add(opener);
  }

  public static <T extends AccessibleObject> T open(T member) {
    RuntimeException refusal;
    try {
      member.setAccessible(true);
      return member;
    } catch (RuntimeException e) {
      refusal = e;
    }
    for (Consumer<AccessibleObject> opener : OPENERS) {
      try {
        opener.accept(member);
        return member;
      } catch (RuntimeException ofAnotherModule) {
        // Only the member's own module may open it.
      }
    }
    throw new IllegalArgumentException(
        "its module does not open " + member + " to dev.statecast", refusal);
  }
}
