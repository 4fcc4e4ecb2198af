package dev.statecast.internal.environment;

import dev.statecast.internal.util.Attachments;
import org.jspecify.annotations.Nullable;

/**
 * A part of a world with its own actors, channels and connections. To the code that runs in it, it
 * is the whole world. Null stands for the rest of the world, which is <em>outside</em>. Its {@code
 * toString} names it in messages.
 */
public abstract class Partition extends Attachments {
  /** Whether it has gone, so that nothing more can be put in it. */
  public boolean isClosed;

  /** Whether its actors take calls and steps. */
  public abstract boolean isRunning();

  /** Its code has thrown. This may be in the middle of a diff, so it must only take note. */
  public abstract void fail();

  /** Whether connections that are not in it may subscribe to its channels. */
  public boolean isPublic() {
    return false;
  }

  public static boolean runs(@Nullable Partition partition) {
    return partition == null || partition.isRunning();
  }

  /** Whether what is in one place may name what is in another. All may name what is outside. */
  public static boolean reaches(@Nullable Partition from, @Nullable Partition to) {
    return to == null || to == from;
  }

  /** Whether these are two different partitions. */
  public static boolean areApart(@Nullable Partition one, @Nullable Partition other) {
    return one != null && !reaches(one, other);
  }

  public static String where(@Nullable Partition partition) {
    return partition == null ? "in the world at large" : "in " + partition;
  }

  public final void checkOpen() {
    if (isClosed) {
      throw new IllegalStateException(this + " has ended");
    }
  }
}
