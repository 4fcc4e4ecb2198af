package dev.statecast.internal.edit;

import dev.statecast.internal.util.IntList;

/**
 * The runs of slots that outlast some edits, in their order. Working them out first lets each slot
 * move once, and gives no room to what is inserted and removed again.
 */
public final class KeptRuns {
  private static final int WIDTH = 3;

  /** For each run: where it was, where it is, and its length. */
  private IntList runs = new IntList();

  private IntList earlier = new IntList();

  /** Follows the slots of a list through edits, after which it is cut or extended to a size. */
  public void follow(Edits edits, int oldSize, int newSize) {
    runs.truncate(0);
    add(0, 0, oldSize);
    for (int edit = 0; edit < edits.size(); edit++) {
      cut(edits.index(edit), edits.growth(edit));
    }
    cut(newSize, -Integer.MAX_VALUE);
  }

  public int size() {
    return runs.size() / WIDTH;
  }

  public int from(int run) {
    return runs.get(WIDTH * run);
  }

  public int to(int run) {
    return runs.get(WIDTH * run + 1);
  }

  public int length(int run) {
    return runs.get(WIDTH * run + 2);
  }

  /** The sum of their lengths. */
  public int slots() {
    int slots = 0;
    for (int run = 0; run < size(); run++) {
      slots += length(run);
    }
    return slots;
  }

  private void cut(int index, int growth) {
    IntList old = runs;
    runs = earlier;
    earlier = old;
    runs.truncate(0);
    long resumesAt = (long) index + Math.max(0, -growth);
    for (int at = 0; at < old.size(); at += WIDTH) {
      int from = old.get(at);
      int to = old.get(at + 1);
      long end = (long) to + old.get(at + 2);
      add(from, to, Math.min(end, index) - to);
      long start = Math.max(to, resumesAt);
      add(from + start - to, start + growth, end - start);
    }
  }

  /** A slot that is pushed past what an int counts is in no list any more. */
  private void add(long from, long to, long length) {
    long kept = Math.min(length, Integer.MAX_VALUE - to);
    if (kept > 0) {
      runs.add((int) from);
      runs.add((int) to);
      runs.add((int) kept);
    }
  }
}
