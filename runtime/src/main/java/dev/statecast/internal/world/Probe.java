package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** What the inspector hears and reads of a world. None of it runs the game's code. */
public final class Probe {
  /** Called on the game's thread. */
  public interface Listener {
    /** Only while {@link Probe#meters} is set. */
    void updateWritten(Update update, int bytes);

    /** Only while {@link Probe#meters} is set. */
    void callQueued(CallSource source, int bytes);

    void tickEnded();

    void worldClosed();
  }

  /**
   * What one channel's part of a frame holds. The bits are the slots that a filter hides now and
   * hid in the last frame; they are good only during the listener's call.
   */
  public record Update(
      Fanout channel,
      boolean isPacked,
      int membersSince,
      int valuesSince,
      @Nullable BitSet hidden,
      @Nullable BitSet wasHidden) {
    public boolean isForOwner() {
      return channel.kind != Fanout.Kind.SHARED;
    }

    /** Visits each actor with the stamp after which its values are sent: 0 if it enters. */
    public void forEachActor(ObjIntConsumer<Entry> visitor) {
      int after = wasHidden != null ? 0 : Math.min(membersSince, valuesSince);
      int end = channel.slotCount();
      for (int slot = channel.changes.next(0, end, after);
          slot < end;
          slot = channel.changes.next(slot + 1, end, after)) {
        Entry member = channel.member(slot);
        if (member != null && !has(hidden, slot)) {
          boolean enters = channel.enteredStamp(slot) > membersSince || has(wasHidden, slot);
          visitor.accept(member, enters ? 0 : valuesSince);
        }
      }
    }
  }

  /** A named channel, or a cell with the name of its grid. */
  public record SharedChannel(
      Fanout core, int id, @Nullable String grid, int column, int row, int actors) {}

  public volatile @Nullable Listener listener;

  /** Only the game's thread sets it, so that a send that is not watched reads no volatile. */
  public boolean meters;

  private final Engine engine;

  Probe(Engine engine) {
    this.engine = engine;
  }

  public List<SharedChannel> channels() {
    List<SharedChannel> all = new ArrayList<>();
    for (Fanout core : engine.channels.shared()) {
      Cell cell = core.cell;
      int actors = core.memberCount();
      all.add(
          cell == null
              ? new SharedChannel(core, core.id, null, 0, 0, actors)
              : new SharedChannel(core, core.id, cell.grid.name(), cell.column, cell.row, actors));
    }
    return all;
  }

  public static int subscriberCount(Fanout channel) {
    return channel.subscriptions.size();
  }

  public static boolean subscribes(Connection connection, Fanout channel) {
    return ((Peer) connection).subscriptionTo(channel) != null;
  }

  public static boolean isIn(Entry entry, Fanout channel) {
    return entry.seatIn(channel) != null;
  }

  public static @Nullable Connection owner(Entry entry) {
    return entry.owner();
  }

  /** Whether the connection has been sent the actor; if asked, with the owner's values. */
  public static boolean wasSent(Connection connection, Entry entry, boolean asOwner) {
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      Subscription subscription = ((Peer) connection).subscriptionTo(seat.channel);
      if (subscription != null
          && !(asOwner && seat.channel.kind == Fanout.Kind.SHARED)
          && seat.slot != Seat.HIDDEN
          && seat.channel.enteredStamp(seat.slot) <= subscription.membersSince
          && !has(subscription.hidden, seat.slot)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the actor has the values that only its owner and its authority know. */
  public static boolean hasOwnerValues(Entry entry) {
    return entry.replica == null || entry.replica.owned;
  }

  /** The live values of a layer, or those that were frozen at the first send. */
  public static Rows values(Entry entry, LayerView view, boolean frozen) {
    LayerTable table = entry.layer(view.layer);
    return frozen ? table.initial() : table;
  }

  public static int row(Entry entry) {
    return entry.row;
  }

  void updateWritten(Subscription to, int valuesSince, @Nullable BitSet hidden, int bytes) {
    Listener current = listener;
    if (current != null && bytes > 0) {
      boolean isPacked = to.peer.encoding == Encoding.PACKED;
      current.updateWritten(
          new Update(to.channel, isPacked, to.membersSince, valuesSince, hidden, to.hidden), bytes);
    }
  }

  void callQueued(EncodedCall call) {
    Listener current = listener;
    if (current != null && call.source != null) {
      current.callQueued(call.source, call.bytes.length);
    }
  }

  void tickEnded() {
    Listener current = listener;
    if (current == null) {
      meters = false;
    } else {
      current.tickEnded();
    }
  }

  void worldClosed() {
    Listener current = listener;
    if (current != null) {
      current.worldClosed();
    }
  }

  private static boolean has(@Nullable BitSet slots, int slot) {
    return slots != null && slots.get(slot);
  }
}
