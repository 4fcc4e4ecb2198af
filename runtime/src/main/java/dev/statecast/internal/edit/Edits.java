package dev.statecast.internal.edit;

import dev.statecast.internal.util.IntList;

/**
 * Edits that apply one after another. Each opens or closes some slots at an index. They take a list
 * to go on with empty slots for ever, so they need not know how its end has grown or shrunk.
 */
public final class Edits {
  /** The most that one diff finds, one log keeps, and one message has. */
  public static final int MAX = 128;

  private final IntList edits = new IntList();

  public int size() {
    return edits.size() / 2;
  }

  public int index(int edit) {
    return edits.get(2 * edit);
  }

  /** How many slots it inserts; below zero, how many it removes. */
  public int growth(int edit) {
    return edits.get(2 * edit + 1);
  }

  public void add(int index, int growth) {
    edits.add(index);
    edits.add(growth);
  }

  public void clear() {
    edits.truncate(0);
  }
}
