package dev.statecast.internal.value;

import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A stored value that holds others and changes in place. */
public abstract class Composite {
  /** The Java object that was last built from this value, which may be filled again in place. */
  public @Nullable Object built;

  /** Whether {@link #built} still shows this value. */
  public boolean builtIsCurrent;

  /** Whether a reference inside {@link #built} is null or left out. */
  public boolean builtHoldsNull;

  /** The Java class and order that a collection is to be built with, as a number; 0 for any. */
  public byte kind;

  /** The game's comparator, if it was copied from a collection that has one. It does not travel. */
  public @Nullable Comparator<Object> order;

  /** False if only a collection's changes are held. */
  public boolean isComplete() {
    return true;
  }

  /** Whether it is a struct with no struct or collection inside. */
  public final boolean isFlatStruct() {
    return this instanceof Rows struct
        && !(this instanceof ListValue)
        && Arrays.stream(struct.layout.fields)
            .noneMatch(each -> each.codec instanceof CompositeCodec);
  }

  abstract boolean sameContent(Composite other);

  abstract int contentHash();

  /** See {@link HeapSize}. */
  abstract long heapSize();

  /** Offers each reference inside to the visitor, and returns whether it reported a change. */
  abstract boolean visitReferences(ReferenceVisitor visitor, Context context);

  /** Lowers every stamp inside, as {@link Stamps#aged} does. */
  public abstract void age(int by);
}
