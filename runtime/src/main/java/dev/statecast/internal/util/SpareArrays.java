package dev.statecast.internal.util;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Scratch arrays for work that may nest. It keeps one for each depth. */
public final class SpareArrays {
  private final ArrayDeque<@Nullable Object[]> spares = new ArrayDeque<>(1);

  /** An array of nulls, with at least this length. */
  public @Nullable Object[] take(int length) {
    @Nullable Object[] spare = spares.pollLast();
    return spare != null && spare.length >= length
        ? spare
        : new Object[Growth.after(spare == null ? 0 : spare.length, length)];
  }

  /** Takes back an array, of which so many places have been used. */
  public void give(@Nullable Object[] array, int used) {
    Arrays.fill(array, 0, used, null);
    spares.addLast(array);
  }
}
