package dev.statecast.internal.state;

import static java.util.stream.Collectors.toList;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.HeapSize;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a world knows of one actor, its own or a replica. */
public final class ActorRecord {
  /** The stages of an actor's life in one world. */
  public enum Stage {
    /** A replica whose frame has been decoded but not applied, or an own actor never diffed. */
    NEW,
    LIVE,
    /** A replica that goes at the end of the current frame. */
    LEAVING,
    GONE
  }

  public static final Comparator<ActorRecord> BY_NET_ID =
      (one, other) -> Integer.compareUnsigned(one.netId, other.netId);

  public final int netId;

  public final ClassTable table;
  public int row;

  /** Null until a replica's object has been made, and while a component has no holder. */
  public @Nullable Object actor;

  public Stage stage = Stage.NEW;

  /** The channels that it is in. */
  public @Nullable ChannelSlot slots;

  /** Null if this world is its authority. */
  public @Nullable Replica replica;

  private @Nullable ActorRelations relations;

  /** Whether this world is its home, and has made its upstream the authority for now. */
  public boolean isDelegated;

  public boolean dormant;

  /** Whether it goes to sleep after the next diff. */
  public boolean sleepsAfterDiff;

  /** Whether it has ceased to exist, rather than gone out of sight. */
  public boolean destroyed;

  /** Whether it has come from a save. */
  public boolean isLoaded;

  public ActorRecord(int netId, ClassTable table) {
    this.netId = netId;
    this.table = table;
    dormant = table.model.dormant;
  }

  public ClassModel model() {
    return table.model;
  }

  public Object actor() {
    return Objects.requireNonNull(actor);
  }

  public boolean hasActor() {
    return actor != null;
  }

  /** The game's objects, for those of the records that have one. */
  public static List<Object> objectsOf(Collection<ActorRecord> records) {
    return records.stream().filter(ActorRecord::hasActor).map(ActorRecord::actor).collect(toList());
  }

  /** For changing them. The accessors below read them without making the object. */
  public ActorRelations relations() {
    if (relations == null) {
      relations = new ActorRelations();
    }
    return relations;
  }

  public @Nullable ActorRecord parent() {
    return relations == null ? null : relations.parent;
  }

  public @Nullable Partition partition() {
    return relations == null ? null : relations.partition;
  }

  /** Before it joins a channel or a family that is in a partition, or outside. */
  public void checkIsIn(@Nullable Partition there) {
    if (partition() != there) {
      throw new IllegalArgumentException(
          this
              + " is "
              + Partition.where(partition())
              + "; despawn it, and spawn it "
              + Partition.where(there));
    }
  }

  public @Nullable Remote owner() {
    return relations == null ? null : relations.owner;
  }

  public int formerOwner() {
    return relations == null ? 0 : relations.formerOwner;
  }

  public @Nullable Remote home() {
    return relations == null ? null : relations.home;
  }

  public long[] baggage() {
    return relations == null ? ActorRelations.NO_BAGGAGE : relations.baggage;
  }

  public int homeStamp() {
    return relations == null ? 0 : relations.homeStamp;
  }

  public Map<Field, PartialProperty> partials() {
    return relations == null || relations.partials == null ? Map.of() : relations.partials;
  }

  /** Null unless the property refers to a living actor that is not here. */
  public @Nullable PartialProperty partial(Field field) {
    return partials().get(field);
  }

  public @Nullable Condition secrecy() {
    return relations == null ? null : relations.secrecy;
  }

  /** Who may see it, apart from its class and its ancestors; null for everyone. */
  public @Nullable Condition audience() {
    return relations == null ? null : Secrecy.narrower(relations.heldAs, relations.secrecy);
  }

  public @Nullable Condition heldAs() {
    return relations == null ? null : relations.heldAs;
  }

  public boolean hasGivenFirstValues() {
    return relations != null && relations.hasGivenFirstValues;
  }

  public boolean isTransient() {
    return relations != null && relations.isTransient;
  }

  public boolean released() {
    return relations != null && relations.released;
  }

  /** Oldest first. */
  public Set<ActorRecord> children() {
    return relations == null || relations.children == null ? Set.of() : relations.children;
  }

  public <T> @Nullable T get(Attachments.Key<T> key) {
    return relations == null ? null : relations.get(key);
  }

  /** Whether it is a replica that is between two upstreams, so that frames about it are ignored. */
  public boolean isInTransit() {
    return replica != null && replica.isInTransit;
  }

  /** The children that are stored with it, oldest first. */
  public List<ActorRecord> persistentChildren() {
    if (children().isEmpty()) {
      return List.of();
    }
    List<ActorRecord> stored = new ArrayList<>(children());
    stored.removeIf(
        child -> child.actor == null || (child.heldAs() != null && child.isTransient()));
    return stored;
  }

  @Nullable List<ReferenceTarget> targets() {
    return relations == null ? null : relations.targets;
  }

  /** Whether this world is its home, whoever its authority is for now. */
  public boolean isAtHome() {
    return isDelegated || source() == null;
  }

  /** The table that holds one of its layers, at {@link #row}. */
  public LayerTable layer(ClassModel layer) {
    return table.layers[layer.depth];
  }

  /** Whether any of its live values has changed after a stamp. */
  public boolean hasValuesAfter(int stamp) {
    for (LayerTable layer : table.layers) {
      if (layer.latestStamp(row) > stamp) {
        return true;
      }
    }
    return false;
  }

  public boolean isPresent() {
    return stage == Stage.NEW || stage == Stage.LIVE;
  }

  /** Whether this world is its authority, and the game has its object. */
  public boolean isWrittenHere() {
    return isPresent() && replica == null && actor != null;
  }

  /** The heap that its live values take. It takes time for every element. */
  public long valueBytes() {
    long bytes = 0;
    for (LayerView view : views()) {
      LayerTable values = layer(view.layer);
      bytes += HeapSize.ofRow(values.layout) + HeapSize.of(values, row);
    }
    return bytes;
  }

  /** Whether it is a replica that goes while its actor may live on, and may be sent again. */
  public boolean isOutOfSight() {
    if (isPresent() || replica == null || isDelegated) {
      return false;
    }
    return replica.reason == DespawnReason.LEFT_VIEW
        || (replica.reason == DespawnReason.DISCONNECTED && replica.upstream.sharesActors);
  }

  /** The peer that it came from, which it is never sent to. */
  public @Nullable Remote source() {
    return replica != null ? replica.upstream : home();
  }

  public boolean isFromPartner() {
    return replica != null && replica.upstream.isPartner;
  }

  public boolean isDelegatedTo(Remote peer) {
    return isDelegated && source() == peer;
  }

  public boolean isNeverSent() {
    for (ActorRecord record = this; record != null; record = record.parent()) {
      if (record.model().condition == Condition.SERVER_ONLY
          || record.audience() == Condition.SERVER_ONLY) {
        return true;
      }
    }
    return false;
  }

  public void setOwner(@Nullable Remote next) {
    Remote former = owner();
    if (former != next) {
      relations().owner = next;
      relations().formerOwner = former == null ? formerOwner() : former.serial;
    }
  }

  public @Nullable ChannelSlot slotIn(ChannelState channel) {
    ChannelSlot slot = slots;
    while (slot != null && slot.channel != channel) {
      slot = slot.next;
    }
    return slot;
  }

  /** Its index among the members of a channel, or {@link ChannelSlot#HIDDEN} if it is not one. */
  public int indexIn(ChannelState channel) {
    ChannelSlot slot = slotIn(channel);
    return slot == null ? ChannelSlot.HIDDEN : slot.index;
  }

  /** The parent that holds it in a component property, if any. */
  public @Nullable ActorRecord holder() {
    return heldAs() == null ? null : parent();
  }

  public ActorRecord root() {
    ActorRecord root = this;
    while (root.parent() != null) {
      root = root.parent();
    }
    return root;
  }

  /** The family of the highest of this actor and its ancestors that passes a test, if any does. */
  public List<ActorRecord> familyOfHighest(Predicate<ActorRecord> test) {
    ActorRecord top = null;
    for (ActorRecord above = this; above != null; above = above.parent()) {
      top = test.test(above) ? above : top;
    }
    return top == null ? List.of() : top.family();
  }

  /** This actor and its descendants, each parent before its children. */
  public List<ActorRecord> family() {
    if (children().isEmpty()) {
      return List.of(this);
    }
    List<ActorRecord> family = new ArrayList<>(List.of(this));
    for (int i = 0; i < family.size(); i++) {
      family.addAll(family.get(i).children());
    }
    return family;
  }

  /** Its layers, with the conditions by which its values are stored here. */
  public LayerView[] views() {
    return replica == null ? model().views : replica.views;
  }

  /** Names the actor in messages. */
  @Override
  public String toString() {
    return model().name + " with NetId " + Integer.toUnsignedString(netId);
  }
}
