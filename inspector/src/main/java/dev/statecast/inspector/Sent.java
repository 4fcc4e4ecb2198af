package dev.statecast.inspector;

import dev.statecast.NetId;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import java.util.BitSet;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds, from a world's tables and stamps, the values that it sends. */
final class Sent {
  private Sent() {}

  /** Whether the actor has the values that only its owner and its authority know. */
  static boolean hasOwnerValues(ActorRecord record) {
    return record.replica == null || record.replica.owned;
  }

  /** The live values of a layer, or those that were frozen at the first send. */
  static Rows values(ActorRecord record, LayerView view, boolean frozen) {
    LayerTable table = record.layer(view.layer);
    return frozen ? table.initial() : table;
  }

  /** One of those, or the object's own where no diff keeps the tables up. */
  static Cell value(
      Engine engine, ActorRecord record, LayerView view, Field field, boolean frozen) {
    if (engine.env.isolation == null || !record.hasActor()) {
      return new Cell(values(record, view, frozen), record.row, field);
    }
    Rows copy = new Rows(view.layer.layout, 1);
    Context byNetId = engine.env.context.fork(actor -> handleOf(engine.actors.netId(actor)));
    engine.env.readQuietly(record.actor(), view.layer, field, copy, byNetId);
    return new Cell(copy, 0, field);
  }

  private static @Nullable Handle handleOf(int netId) {
    return netId == NetId.NONE ? null : new Handle(netId, null);
  }

  /** Visits an update's actors, each with the stamp after which it has values: 0 if it enters. */
  static void forEachActor(Probe.Update update, ObjIntConsumer<ActorRecord> visitor) {
    ChannelState channel = update.channel();
    int after =
        update.wasHidden() != null ? 0 : Math.min(update.membersSince(), update.valuesSince());
    int end = channel.slotCount();
    for (int slot = channel.changes.next(0, end, after);
        slot < end;
        slot = channel.changes.next(slot + 1, end, after)) {
      ActorRecord member = channel.member(slot);
      if (member != null && !has(update.hidden(), slot)) {
        boolean enters =
            channel.enteredStamp(slot) > update.membersSince() || has(update.wasHidden(), slot);
        visitor.accept(member, enters ? 0 : update.valuesSince());
      }
    }
  }

  private static boolean has(@Nullable BitSet slots, int slot) {
    return slots != null && slots.get(slot);
  }
}
