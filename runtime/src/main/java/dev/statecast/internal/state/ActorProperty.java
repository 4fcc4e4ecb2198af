package dev.statecast.internal.state;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One property of one actor. Hot paths pass its three parts instead, to make no garbage. */
public record ActorProperty(ActorRecord holder, ClassModel layer, Field field) {
  /** The properties that a function picks from each of an actor's layers. */
  public static List<ActorProperty> of(ActorRecord holder, Function<LayerView, Field[]> fields) {
    List<ActorProperty> all = new ArrayList<>();
    for (LayerView view : holder.model().views) {
      for (Field field : fields.apply(view)) {
        all.add(new ActorProperty(holder, view.layer, field));
      }
    }
    return all;
  }

  /** The properties of an actor that can hold a reference. */
  public static List<ActorProperty> references(ActorRecord holder) {
    return of(holder, view -> view.layer.referenceFields);
  }

  /** Whether its live value travels, to an owner or a delegate at least. */
  public boolean isSent() {
    return holder.layer(layer).isFollowed(field);
  }

  /** Whether this world's game writes it. Delegation leaves what is never sent at home. */
  public boolean isWrittenHere() {
    return isWrittenHere(holder, layer, field);
  }

  public static boolean isWrittenHere(ActorRecord holder, ClassModel layer, Field field) {
    boolean staysHome = holder.isDelegated && !holder.layer(layer).isFollowed(field);
    return holder.isPresent() && (holder.replica == null || staysHome);
  }

  /** Whether this world is its home or authority, and has frozen its first value. */
  public boolean hasFirstValue() {
    return (holder.replica == null || holder.isDelegated)
        && LayerView.isFrozen(holder.model().views[layer.depth].condition(field), false)
        && (holder.stage != ActorRecord.Stage.NEW
            || holder.layer(layer).initial().stamp(holder.row, field) != 0);
  }

  public Cell stored() {
    return new Cell(holder.layer(layer), holder.row, field);
  }

  public Cell firstValue() {
    return new Cell(holder.layer(layer).initial(), holder.row, field);
  }

  /** Copies the first value into the first row of {@code into}. */
  public void readFirstValue(Rows into, Context context) {
    AbsentMerge.copy(firstValue(), in(into), context);
  }

  /** Its place in the first row of rows that have its layer's layout. */
  public Cell in(Rows rows) {
    return new Cell(rows, 0, field);
  }

  /** A cell outside every table that can hold its value. */
  public Cell newCell() {
    return in(new Rows(layer.layout, 1));
  }

  /** Copies the Java value, which may run the game's code. */
  public void read(Cell into, Context context) {
    layer.layer.read(
        holder.actor(), field.index, RowCursor.of(into.rows(), context).at(into.row()));
  }

  /** Sets the Java value, which may run the game's code. */
  public void write(Cell from, Context context) {
    RowCursor.of(from.rows(), context)
        .at(from.row())
        .writeTo(holder.actor(), layer.layer, field.index);
  }

  @Override
  public String toString() {
    return field.path + " of " + holder;
  }
}
