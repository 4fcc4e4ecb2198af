package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a world knows of one actor, its own or a replica. */
public final class Entry {
  /** The stages of an actor's life in one world. */
  enum Stage {
    /** A replica whose frame has been decoded but not applied, or an own actor never diffed. */
    NEW,
    LIVE,
    /** A replica that goes at the end of the current frame. */
    LEAVING,
    GONE
  }

  public final int netId;

  final ClassTable table;
  int row;

  /**
   * Null until a replica has been made, for good if that failed, and in {@link ReleasedComponents}.
   */
  @Nullable Object actor;

  Stage stage = Stage.NEW;

  /** The channels that it is in. */
  @Nullable Seat seats;

  /** Null if this world is its authority. */
  @Nullable Replica replica;

  private @Nullable Ties ties;

  /** Whether this world has handed it to its upstream. */
  boolean lent;

  boolean dormant;

  /** Whether it goes to sleep after the next diff. */
  boolean drowsy;

  /** Whether it has ceased to exist, rather than gone out of sight. */
  boolean destroyed;

  Entry(int netId, ClassTable table) {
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

  public boolean isDormant() {
    return dormant;
  }

  /** For changing them. Reading one through this class makes none. */
  Ties ties() {
    if (ties == null) {
      ties = new Ties();
    }
    return ties;
  }

  public @Nullable Entry parent() {
    return ties == null ? null : ties.parent;
  }

  @Nullable Peer owner() {
    return ties == null ? null : ties.owner;
  }

  int formerOwner() {
    return ties == null ? 0 : ties.formerOwner;
  }

  @Nullable Peer lender() {
    return ties == null ? null : ties.lender;
  }

  int borrowedStamp() {
    return ties == null ? 0 : ties.borrowedStamp;
  }

  List<PartialProperty> partials() {
    return ties == null || ties.partials == null ? List.of() : ties.partials;
  }

  /** Null unless the property refers to a living actor that is not here. */
  @Nullable PartialProperty partial(Field field) {
    List<PartialProperty> partials = partials();
    for (int i = 0; i < partials.size(); i++) {
      if (partials.get(i).field == field) {
        return partials.get(i);
      }
    }
    return null;
  }

  public @Nullable Condition secrecy() {
    return ties == null ? null : ties.secrecy;
  }

  /** Who may see it, apart from its class and its ancestors; null for everyone. */
  public @Nullable Condition audience() {
    return ties == null ? null : Secrecy.narrower(ties.heldAs, ties.secrecy);
  }

  public @Nullable Identity identity() {
    return ties == null ? null : ties.identity;
  }

  public @Nullable Condition heldAs() {
    return ties == null ? null : ties.heldAs;
  }

  public boolean hasGivenFirstValues() {
    return ties != null && ties.hasGivenFirstValues;
  }

  boolean heldUnsaved() {
    return ties != null && ties.heldUnsaved;
  }

  boolean released() {
    return ties != null && ties.released;
  }

  @Nullable Set<Entry> children() {
    return ties == null ? null : ties.children;
  }

  @Nullable List<Target> targets() {
    return ties == null ? null : ties.targets;
  }

  @Nullable Journey journey() {
    return ties == null ? null : ties.journey;
  }

  /** The children that a save of this actor holds, oldest first. */
  public List<Entry> savedChildren() {
    Set<Entry> children = children();
    if (children == null) {
      return List.of();
    }
    List<Entry> saved = new ArrayList<>(children);
    saved.removeIf(child -> child.actor == null || (child.heldAs() != null && child.heldUnsaved()));
    return saved;
  }

  /** Whether it belongs to this world, whoever its authority is for now. */
  public boolean isAtHome() {
    return lent || source() == null;
  }

  /** The table that holds one of its layers, at {@link #row}. */
  LayerTable layer(ClassModel layer) {
    return table.layers[layer.depth];
  }

  boolean isPresent() {
    return stage == Stage.NEW || stage == Stage.LIVE;
  }

  /** Whether this world is its authority, and the game has its object. */
  boolean isWrittenHere() {
    return isPresent() && replica == null && actor != null;
  }

  /** The heap that its live values take. It takes time for every element. */
  long valueBytes() {
    long bytes = 0;
    for (LayerView view : views()) {
      LayerTable values = layer(view.layer);
      bytes += HeapSize.ofRow(values.layout) + HeapSize.of(values, row);
    }
    return bytes;
  }

  /** Whether it is a replica that goes while its actor may live on. A cluster's link may heal. */
  boolean isOutOfSight() {
    return !isPresent()
        && replica != null
        && !lent
        && (replica.reason == DespawnReason.LEFT_VIEW
            || (replica.reason == DespawnReason.DISCONNECTED && replica.upstream.shard != null));
  }

  /** The peer that it came from, which it is never sent to. */
  @Nullable Peer source() {
    return replica != null ? replica.upstream : lender();
  }

  boolean isFromSibling() {
    return replica != null && replica.upstream.isSibling();
  }

  boolean isLentTo(Peer peer) {
    return lent && source() == peer;
  }

  public boolean isNeverSent() {
    for (Entry entry = this; entry != null; entry = entry.parent()) {
      if (entry.model().condition == Condition.SERVER_ONLY
          || entry.audience() == Condition.SERVER_ONLY) {
        return true;
      }
    }
    return false;
  }

  void setOwner(@Nullable Peer next) {
    Peer former = owner();
    if (former != next) {
      ties().owner = next;
    }
    if (former != null && former != next) {
      ties().formerOwner = former.serial;
    }
  }

  Rows componentCopy(ClassModel layer) {
    Ties own = ties();
    if (own.componentCopies == null) {
      own.componentCopies = new Rows[model().views.length];
    }
    Rows copy = own.componentCopies[layer.depth];
    if (copy == null) {
      copy = new Rows(layer.layout, 1);
      own.componentCopies[layer.depth] = copy;
    }
    return copy;
  }

  @Nullable Seat seatIn(Fanout channel) {
    Seat seat = seats;
    while (seat != null && seat.channel != channel) {
      seat = seat.next;
    }
    return seat;
  }

  Entry root() {
    Entry root = this;
    while (root.parent() != null) {
      root = root.parent();
    }
    return root;
  }

  /** This actor and its descendants, each parent before its children. */
  public List<Entry> family() {
    if (children() == null) {
      return List.of(this);
    }
    List<Entry> family = new ArrayList<>(List.of(this));
    for (int i = 0; i < family.size(); i++) {
      Set<Entry> more = family.get(i).children();
      if (more != null) {
        family.addAll(more);
      }
    }
    return family;
  }

  /** Its layers, with the conditions by which its values are stored here. */
  LayerView[] views() {
    return replica == null ? model().views : replica.views;
  }

  /** Names the actor in messages. */
  @Override
  public String toString() {
    return model().name + " with NetId " + Integer.toUnsignedString(netId);
  }
}
