package dev.statecast.internal.value;

import org.jspecify.annotations.Nullable;

/** One row of a key and, in a map, its value. Entries are equal when their keys are. */
public final class MapEntry extends Rows {
  /** The Java key that was last built from this entry. */
  public @Nullable Object builtKey;

  /** The Java value that was last built from this entry. */
  public @Nullable Object builtValue;

  /** Whether a reference in {@link #builtKey} is null. */
  public boolean keyHoldsNull;

  /** Whether the Java collection lacks it, because an actor in its key is absent. */
  public boolean isLeftOut;

  /** The stamp at which it was added, moved to the end or removed. */
  int placedStamp;

  /** Its place in the map's order. */
  int position;

  /** The last pass over the map that visited it, and the last that moved it to the end. */
  int seenPass;

  int movedPass;

  boolean removed;

  MapEntry(Layout layout) {
    super(layout, 1);
  }

  public void forgetBuilt() {
    builtKey = null;
    builtValue = null;
  }

  public Field key() {
    return layout.fields[0];
  }

  /** Null in a set. */
  public @Nullable Field value() {
    return layout.fields.length > 1 ? layout.fields[1] : null;
  }

  @Override
  public void age(int by) {
    super.age(by);
    placedStamp = Stamps.aged(placedStamp, by);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MapEntry entry && sameValue(0, key(), entry, 0);
  }

  @Override
  public int hashCode() {
    return valueHash(0, key());
  }
}
