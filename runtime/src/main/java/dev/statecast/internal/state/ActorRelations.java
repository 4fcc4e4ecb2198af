package dev.statecast.internal.state;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What binds an actor to an owner, a family or another world. Most actors of a large world have
 * none of it, so an {@link ActorRecord} makes this at the first need.
 */
public final class ActorRelations extends Attachments {
  public @Nullable Remote owner;

  /**
   * The serial number of the connection that last lost it, whose calls may still be on their way.
   */
  int formerOwner;

  /** The peer that has handed it to this world, which is its authority for now. */
  public @Nullable Remote home;

  /** The lender has its values up to this stamp. */
  public int homeStamp;

  /** Its properties that refer to living actors which are not here. */
  @Nullable List<PartialProperty> partials;

  /** Who may see it as a component of its parent; null if it is not one. */
  public @Nullable Condition heldAs;

  /** Who may see it at most, if a load has found it secret and the classes do not hide it. */
  public @Nullable Condition secrecy;

  /** Whether any of its first values comes from elsewhere than its own first send. */
  public boolean hasGivenFirstValues;

  /** Whether the only properties that hold it as a component have {@code save = false}. */
  public boolean isTransient;

  /** Whether the property that held it as a component has let go. */
  public boolean released;

  /** What its component properties last held, for each layer. */
  @Nullable Rows @Nullable [] componentCopies;

  public @Nullable ActorRecord parent;
  public @Nullable Set<ActorRecord> children;

  /** What its stored values refer to, if no diff looks after them. */
  @Nullable List<ReferenceTarget> targets;

  public void addPartial(PartialProperty partial) {
    if (partials == null) {
      partials = new ArrayList<>(1);
    }
    partials.add(partial);
  }
}
