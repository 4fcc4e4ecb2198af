package dev.statecast.internal.encoding;

import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.wire.WireWriter;

/** Writes states in one encoding. No row may move between adding it and {@link #finish}. */
public abstract class StateWriter {
  /** Adds an actor's values that changed after a stamp, as an observer or its owner sees them. */
  public void addActor(WireWriter out, ActorRecord actor, int since, boolean toOwner) {
    for (LayerView view : actor.model().views) {
      LayerTable table = actor.layer(view.layer);
      if (table.latestStamp(actor.row) > since || view.frozenFields.length > 0) {
        addLayer(out, actor, view, since, toOwner);
      }
    }
  }

  /** Adds the same properties of a range of rows, whose NetIds have one connection id. */
  abstract void addRows(
      WireWriter out, LayerTable table, int[] rows, int from, int to, long properties, int since);

  /** Writes whatever has been added and not yet written. */
  public void finish(WireWriter out) {}

  abstract void addLayer(
      WireWriter out, ActorRecord actor, LayerView view, int since, boolean toOwner);
}
