package dev.statecast.internal.value;

import dev.statecast.Limits;
import dev.statecast.internal.util.IntList;
import java.util.function.Consumer;

/** What one thread's copying and decoding of values share. */
public final class Context {
  /**
   * Marks what changes now. Stamps rise, and 0 means never set, so "since 0" is everything. A world
   * raises its stamp for each frame that it applies or sends.
   */
  public int stamp = 1;

  /** Counts changes, so that a caller can tell whether anything nested has changed. */
  public int changes;

  /** Counts the references that were copied as null, so that a caller can tell if any was. */
  public int nullReferences;

  public Handles handles;
  public final Limits limits;

  /** What decoding may still allocate. Several contexts may share one. */
  public HeapAllowance heap = new HeapAllowance();

  /** Hears of each thing that a peer or a save knows and this schema does not. */
  public Consumer<String> unknown = what -> {};

  /** Names those things. */
  public Names names = Names.NUMBERS;

  /** Whether a collection's changes may be held without the collection, as in a state message. */
  public boolean keepsPartial;

  /** Whether Java values are built again even where their stored form has not changed. */
  public boolean rebuilds;

  /** Whether the game's values are rounded to their declared precision as they are copied. */
  public boolean rounds;

  /** How many list slots may still be allocated without bytes to fill them. */
  public int spareSlots;

  /** A stack of scratch numbers. */
  final IntList numbers = new IntList();

  /** Counts values that were left as they were because this schema cannot hold the new one. */
  int skipped;

  private int depth;

  public Context(Handles handles, Limits limits) {
    this.handles = handles;
    this.limits = limits;
  }

  /** Goes one value deeper, or returns false at the limit. */
  public boolean descend() {
    if (depth >= limits.maxNesting()) {
      return false;
    }
    depth++;
    return true;
  }

  public void ascend() {
    depth--;
  }

  void skipField(Layout layout, int number) {
    unknown.accept(names.ofMember("field", layout.name, number));
  }

  void skip(Field field, String what) {
    skipped++;
    unknown.accept(what + " in " + field.path);
  }
}
