package dev.statecast.internal.util;

import java.util.Arrays;

/**
 * The listeners at one extension point, in the order in which they were added.
 *
 * @param <H> the listeners' interface
 */
public final class Hooks<H> {
  /** An array, so that a loop over it allocates nothing. */
  public H[] all;

  public Hooks(H[] none) {
    all = none;
  }

  public void add(H hook) {
    all = Arrays.copyOf(all, all.length + 1);
    all[all.length - 1] = hook;
  }
}
