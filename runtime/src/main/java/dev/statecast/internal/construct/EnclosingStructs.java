package dev.statecast.internal.construct;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The structs that are being copied or built, each inside the one before it. Both sides walk a
 * value alike, so an outer instance that is found here need not travel.
 */
public final class EnclosingStructs {
  /** A struct whose constructor's arguments are being built is there as its class. */
  private @Nullable Object[] structs = new Object[8];

  private int size;

  /** For each, the outer instance that its superclass has. */
  private @Nullable Object[] outers = new Object[8];

  private int unmadeOuters;

  /** Enters a struct, or the class of one that is about to be constructed. */
  public void enter(Object struct) {
    if (size == structs.length) {
      structs = Arrays.copyOf(structs, 2 * size);
      outers = Arrays.copyOf(outers, 2 * size);
    }
    structs[size++] = struct;
  }

  public void leave() {
    size--;
    structs[size] = null;
    outers[size] = null;
  }

  /** Notes an outer instance of the innermost struct, which its subclasses are likely to share. */
  public void noteOuter(@Nullable Object outer) {
    if (size > 0 && outer != null) {
      outers[size - 1] = outer;
    }
  }

  /**
   * The outer instance of this class that the innermost struct has unless another travels: its
   * superclass's, or else the nearest struct around it. Null if there is none, or none yet.
   */
  public @Nullable Object impliedOuter(Class<?> type) {
    if (size > 0 && type.isInstance(outers[size - 1])) {
      return outers[size - 1];
    }
    for (int i = size - 2; i >= 0; i--) {
      if (structs[i] instanceof Class<?> unmade && type.isAssignableFrom(unmade)) {
        unmadeOuters++;
        return null;
      } else if (type.isInstance(structs[i])) {
        return structs[i];
      }
    }
    return null;
  }

  /** Counts the times that {@link #impliedOuter} has found a struct that is not constructed yet. */
  public int unmadeOuters() {
    return unmadeOuters;
  }

  /** Whether this very object is one of the structs. */
  public boolean contains(Object struct) {
    for (int i = 0; i < size; i++) {
      if (structs[i] == struct) {
        return true;
      }
    }
    return false;
  }
}
