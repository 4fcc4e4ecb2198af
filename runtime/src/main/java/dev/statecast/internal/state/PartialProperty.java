package dev.statecast.internal.state;

import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import dev.statecast.internal.value.Rows;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A property of an own actor that refers to living actors which this world does not have. The Java
 * field has null in their place, as a replica's would, and this holds the whole value.
 */
public final class PartialProperty {
  public final ActorProperty property;

  /** The NetIds that the Java field lacks. */
  public final Set<Integer> absent = new HashSet<>();

  private final Context context;
  private final ReferenceTracker targets;
  private final Set<ReferenceTarget> watched = new HashSet<>();

  /** The Java field as it was last read, and as it was when {@link #whole} last agreed with it. */
  private final Cell now;

  private Cell shown;
  private Cell whole;
  private boolean isPublished;
  private @Nullable Object published;

  /** Starts from a whole value that the Java field has just been written from, or is equal to. */
  public PartialProperty(
      ActorProperty property, ReferenceTracker targets, Context context, Consumer<Cell> fill) {
    this.property = property;
    this.targets = targets;
    this.context = context;
    now = property.newCell();
    shown = property.newCell();
    whole = property.newCell();
    fill.accept(whole);
    lookAgain();
  }

  /** Copies the whole value, with the game's latest changes. */
  public void copyTo(Cell to, Context ofCopy) {
    context.onCopy = ofCopy.onCopy;
    try {
      update();
    } finally {
      context.onCopy = null;
    }
    AbsentMerge.copy(whole, to, ofCopy);
  }

  /** As {@link #copyTo}, into the actor's own row, at no cost while nothing changes. */
  void publish(Rows table, Context ofTable) {
    update();
    int row = property.holder().row;
    Field field = property.field();
    boolean isLive = table == property.holder().layer(property.layer());
    if (!isLive || !isPublished || table.object(row, field) != published) {
      AbsentMerge.copy(whole, new Cell(table, row, field), ofTable);
      isPublished |= isLive;
      published = isLive ? table.object(row, field) : published;
    }
  }

  /** Writes the Java field again, because actors have come, gone or died. */
  public void refill(Set<Integer> dead) {
    update();
    visitWhole(handle -> dead.contains(handle.netId) ? Verdict.CLEAR : Verdict.KEEP);
    // The objects that the game is given must not be those that an earlier refill may reuse.
    Cell copy = property.newCell();
    AbsentMerge.copy(whole, copy, context);
    property.write(copy, context);
    lookAgain();
  }

  public void unwatch() {
    watched.forEach(target -> targets.unwatch(target, this));
    watched.clear();
  }

  private void update() {
    property.read(now, context);
    if (!now.equals(shown)) {
      Cell merged = property.newCell();
      new AbsentMerge(context, absent::contains).merge(now, shown, whole, merged);
      whole = merged;
      noteShown();
    }
    // The game may have moved the same elements into another kind of collection.
    if (now.rows().object(0, now.field()) instanceof Composite live
        && whole.rows().object(0, whole.field()) instanceof Composite all) {
      all.kind = live.kind;
    }
  }

  private void lookAgain() {
    property.read(now, context);
    absent.clear();
    noteShown();
  }

  private void noteShown() {
    shown = property.newCell();
    AbsentMerge.copy(now, shown, context);
    isPublished = false;
    unwatch();
    Set<Integer> held = new HashSet<>();
    visitWhole(
        handle -> {
          held.add(handle.netId);
          if (handle.actor == null) {
            absent.add(handle.netId);
          }
          if (watched.add((ReferenceTarget) handle)) {
            ((ReferenceTarget) handle).watch(this);
          }
          return Verdict.KEEP;
        });
    absent.retainAll(held);
  }

  private void visitWhole(ReferenceVisitor visitor) {
    whole.rows().visitReferences(0, whole.field(), visitor, context);
  }
}
