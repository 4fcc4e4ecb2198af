package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What binds an actor to an owner, a family, a lender or a cluster. Most actors of a large world
 * have none of it, so an {@link Entry} makes this at the first need.
 */
final class Ties {
  @Nullable Peer owner;

  /**
   * The serial number of the connection that last lost it, whose calls may still be on their way.
   */
  int formerOwner;

  /** The peer that has handed it to this world, which is its authority for now. */
  @Nullable Peer lender;

  /** The lender has its values up to this stamp. */
  int borrowedStamp;

  /** Its properties that refer to living actors which are not here. */
  @Nullable List<PartialProperty> partials;

  /** Who may see it as a component of its parent; null if it is not one. */
  @Nullable Condition heldAs;

  /** Who may see it at most, if a load has found it secret and the classes do not hide it. */
  @Nullable Condition secrecy;

  /** Null unless it has crossed a border, or has been in a cluster's save. */
  @Nullable Identity identity;

  /** The parent that it had when it was last saved, loaded or handed over with its identity. */
  @Nullable Entry savedParent;

  /** Whether any of its first values comes from elsewhere than its own first send. */
  boolean hasGivenFirstValues;

  /** Whether the only properties that hold it as a component have {@code save = false}. */
  boolean heldUnsaved;

  /** Whether the property that held it as a component has let go. */
  boolean released;

  /** What its component properties last held, for each layer. */
  @Nullable Rows @Nullable [] componentCopies;

  @Nullable Entry parent;
  @Nullable Set<Entry> children;

  /** What its stored values refer to, if no diff looks after them. */
  @Nullable List<Target> targets;

  /** Null outside a cluster. */
  @Nullable Journey journey;

  void addPartial(PartialProperty partial) {
    if (partials == null) {
      partials = new ArrayList<>(1);
    }
    partials.add(partial);
  }
}
