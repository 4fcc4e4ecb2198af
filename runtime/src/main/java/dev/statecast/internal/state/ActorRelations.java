package dev.statecast.internal.state;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What binds an actor to an owner, a family or another world. Most actors of a large world have
 * none of it, so an {@link ActorRecord} makes this at the first need.
 */
public final class ActorRelations extends Attachments {
  static final long[] NO_BAGGAGE = {};

  public @Nullable Remote owner;

  /** The serial number of its previous owner, whose calls may still be on their way. */
  int formerOwner;

  /** The peer that the actor belongs to, while this world is its authority. */
  public @Nullable Remote home;

  /** Its home has its values up to this stamp. */
  public int homeStamp;

  /** Its properties that refer to living actors which are not here. */
  public @Nullable Map<Field, PartialProperty> partials;

  /** Who may see it as a component of its parent; null if it is not one. */
  public @Nullable Condition heldAs;

  /** Who may see it at most, whatever its class and its holder allow; null for everyone. */
  public @Nullable Condition secrecy;

  /** Whether any of its first values comes from elsewhere than its own first send. */
  public boolean hasGivenFirstValues;

  /** Whether it is a component that is held only by properties which are not stored. */
  public boolean isTransient;

  /** Whether the property that held it as a component has let go. */
  public boolean released;

  /** What its component properties last held, for each layer. */
  public Rows @Nullable [] componentCopies;

  /** Numbers that a feature keeps for it, and that go with it to another server. */
  public long[] baggage = NO_BAGGAGE;

  /** It is its parent's, if it has one. */
  @Nullable Partition partition;

  public @Nullable ActorRecord parent;
  public @Nullable Set<ActorRecord> children;

  /** What its stored values refer to, while no diff compares them: see {@link ReferenceTracker}. */
  @Nullable List<ReferenceTarget> targets;
}
