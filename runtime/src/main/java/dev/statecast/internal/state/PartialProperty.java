package dev.statecast.internal.state;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.Rows;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A property of an own actor that refers to living actors which this world does not have. The Java
 * field shows it as a replica's would, and this holds all of it.
 */
public final class PartialProperty {
  public final ActorRecord holder;
  public final ClassModel layer;
  public final Field field;

  /** The NetIds that the Java field lacks. */
  public final Set<Integer> absent = new HashSet<>();

  private final Context context;
  private final ReferenceTracker targets;
  private final Set<ReferenceTarget> watched = new HashSet<>();

  /** The Java field at the last look, and as it was when {@link #whole} last agreed with it. */
  private final Cell now;

  private Cell shown;
  private Cell whole;
  private boolean isPublished;
  private @Nullable Object published;

  /** Starts from a whole value that the Java field has just been written from, or is equal to. */
  public PartialProperty(
      ActorRecord holder,
      ClassModel layer,
      Field field,
      ReferenceTracker targets,
      Context context,
      Consumer<Cell> fill) {
    this.targets = targets;
    this.holder = holder;
    this.layer = layer;
    this.field = field;
    this.context = context;
    now = newCell();
    shown = newCell();
    whole = newCell();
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
    boolean isLive = table == holder.layer(layer);
    if (!isLive || !isPublished || table.object(holder.row, field) != published) {
      AbsentMerge.copy(whole, new Cell(table, holder.row, field), ofTable);
      isPublished |= isLive;
      published = isLive ? table.object(holder.row, field) : published;
    }
  }

  /** Writes the Java field again, because actors have come, gone or died. */
  public void refill(Set<Integer> dead) {
    update();
    visit(
        handle ->
            dead.contains(handle.netId)
                ? ReferenceVisitor.Verdict.CLEAR
                : ReferenceVisitor.Verdict.KEEP);
    // The objects that the game is given must not be those that an earlier refill may reuse.
    Cell copy = newCell();
    AbsentMerge.copy(whole, copy, context);
    RowCursor.of(copy.rows(), context).writeTo(holder.actor(), layer.layer, field.index);
    lookAgain();
  }

  public void unwatch() {
    watched.forEach(target -> targets.unwatch(target, this));
    watched.clear();
  }

  private void update() {
    read();
    if (!now.rows().sameValue(0, field, shown.rows(), 0)) {
      Cell merged = newCell();
      new AbsentMerge(context, absent::contains).merge(now, shown, whole, merged);
      whole = merged;
      noteShown();
    }
    // The game may have moved the same elements into another kind of collection.
    if (now.rows().object(0, field) instanceof Composite live
        && whole.rows().object(0, field) instanceof Composite all) {
      all.kind = live.kind;
    }
  }

  private void lookAgain() {
    read();
    absent.clear();
    noteShown();
  }

  private void read() {
    layer.layer.read(holder.actor(), field.index, RowCursor.of(now.rows(), context));
  }

  private void noteShown() {
    shown = newCell();
    AbsentMerge.copy(now, shown, context);
    isPublished = false;
    Set<Integer> wereAbsent = new HashSet<>(absent);
    absent.clear();
    unwatch();
    visit(
        handle -> {
          if (handle.actor == null || wereAbsent.contains(handle.netId)) {
            absent.add(handle.netId);
          }
          if (watched.add((ReferenceTarget) handle)) {
            ((ReferenceTarget) handle).watch(this);
          }
          return ReferenceVisitor.Verdict.KEEP;
        });
  }

  private void visit(ReferenceVisitor visitor) {
    whole.rows().visitReferences(0, field, visitor, context);
  }

  private Cell newCell() {
    return new Cell(new Rows(layer.layout, 1), 0, field);
  }
}
