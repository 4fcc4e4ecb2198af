package dev.statecast.internal.util;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The listeners at one extension point, in the order in which they were added. */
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

  /** A loop that is under way still runs it. */
  public void remove(H hook) {
    List<H> rest = new ArrayList<>(Arrays.asList(all));
    rest.remove(hook);
    all = rest.toArray(Arrays.copyOf(all, 0));
  }

  /** On a hot path, pass a method reference: a lambda that captures is garbage. */
  public void forEach(Consumer<H> action) {
    for (H hook : all) {
      action.accept(hook);
    }
  }

  /** Asks each hook in turn, until one says yes. */
  public boolean anyMatch(Predicate<H> test) {
    return Arrays.stream(all).anyMatch(test);
  }
}
