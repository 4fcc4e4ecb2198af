package dev.statecast.internal.probe;

import dev.statecast.Connection;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.cluster.MigrationState;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.net.EncodedCall;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.send.FrameWriter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.Tags;
import dev.statecast.spi.Link;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** What the inspector and the testkit hear and read of a world. None of it changes the world. */
public final class Probe implements TickHook {
  /** Called on the game's thread. */
  public interface Listener {
    /** Only while the probe {@linkplain Probe#setMetering meters}. */
    void updateWritten(Update update, int bytes);

    /** Only while the probe {@linkplain Probe#setMetering meters}. */
    void callQueued(CallSource source, int bytes);

    void tickEnded();

    void worldClosed();
  }

  /**
   * What one channel's part of a frame holds. The bits are the slots that a filter hides now and
   * hid in the last frame; they are good only during the listener's call.
   */
  public record Update(
      ChannelState channel,
      boolean isPacked,
      int membersSince,
      int valuesSince,
      @Nullable BitSet hidden,
      @Nullable BitSet wasHidden) {
    public boolean isForOwner() {
      return channel.kind != ChannelState.Kind.SHARED;
    }

    /** Visits each actor with the stamp after which its values are sent: 0 if it enters. */
    public void forEachActor(ObjIntConsumer<ActorRecord> visitor) {
      int after = wasHidden != null ? 0 : Math.min(membersSince, valuesSince);
      int end = channel.slotCount();
      for (int slot = channel.changes.next(0, end, after);
          slot < end;
          slot = channel.changes.next(slot + 1, end, after)) {
        ActorRecord member = channel.member(slot);
        if (member != null && !has(hidden, slot)) {
          boolean enters = channel.enteredStamp(slot) > membersSince || has(wasHidden, slot);
          visitor.accept(member, enters ? 0 : valuesSince);
        }
      }
    }
  }

  /** A named channel, or a cell with the name of its grid. */
  public record SharedChannel(
      ChannelState core, int id, @Nullable String grid, int column, int row, int actors) {}

  public volatile @Nullable Listener listener;

  private final Channels channels;
  private final VisibilityFilter visibility;
  private final Peers peers;
  private final Outbox outbox;
  private final FrameWriter frames;

  public Probe(
      Channels channels,
      VisibilityFilter visibility,
      Peers peers,
      Outbox outbox,
      FrameWriter frames) {
    this.channels = channels;
    this.visibility = visibility;
    this.peers = peers;
    this.outbox = outbox;
    this.frames = frames;
  }

  /** Only the game's thread calls it, so that a send that is not watched reads no volatile. */
  public void setMetering(boolean meters) {
    outbox.meter = meters ? this::callQueued : null;
    frames.meter = meters ? this::updateWritten : null;
  }

  public boolean isMetering() {
    return outbox.meter != null;
  }

  public List<SharedChannel> channels() {
    List<SharedChannel> all = new ArrayList<>();
    for (ChannelState core : channels.shared()) {

      int actors = core.memberCount();
      all.add(
          core.origin instanceof Cell cell
              ? new SharedChannel(core, core.id, cell.grid.name(), cell.column, cell.row, actors)
              : new SharedChannel(core, core.id, null, 0, 0, actors));
    }
    return all;
  }

  public static boolean subscribes(Connection connection, ChannelState channel) {
    return ((Peer) connection).subscriptionTo(channel) != null;
  }

  /** Whether the connection has been sent the actor; if asked, with the owner's values. */
  public static boolean wasSent(Connection connection, ActorRecord record, boolean asOwner) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      Subscription subscription = ((Peer) connection).subscriptionTo(slot.channel);
      if (subscription != null
          && !(asOwner && slot.channel.kind == ChannelState.Kind.SHARED)
          && slot.index != ChannelSlot.HIDDEN
          && slot.channel.enteredStamp(slot.index) <= subscription.membersSince
          && !has(subscription.hidden, slot.index)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the actor has the values that only its owner and its authority know. */
  public static boolean hasOwnerValues(ActorRecord record) {
    return record.replica == null || record.replica.owned;
  }

  /** The live values of a layer, or those that were frozen at the first send. */
  public static Rows values(ActorRecord record, LayerView view, boolean frozen) {
    LayerTable table = record.layer(view.layer);
    return frozen ? table.initial() : table;
  }

  /** The link under a connection. */
  public static Link link(Connection connection) {
    return ((Peer) connection).session.link;
  }

  /** Every open link, also those of a cluster, which the game is not told of. */
  public List<Connection> links() {
    return List.copyOf(peers.open());
  }

  /** The connections with which the world is trying to join anew. */
  public List<Connection> rejoining() {
    List<Peer> found = new ArrayList<>(peers.all);
    found.removeIf(peer -> !peer.isReconnecting() || peer.closeReason() != null);
    return List.copyOf(found);
  }

  /** Whether a message is a frame with no tick. Those go on for ever, and carry no state. */
  public static boolean isHeartbeat(byte[] message) {
    return message.length > 0 && message[0] == Tags.of(FrameField.TIME, Tags.VARINT);
  }

  /** Whether the connection is meant to have the actor. The world that lent it has all of it. */
  public boolean sees(Connection connection, ActorRecord record) {
    return connection.equals(record.home()) || visibility.shows((Peer) connection, record);
  }

  /** Whether there is a change or a call that the connection has not been sent. */
  public boolean isBehind(Connection connection) {
    Peer peer = (Peer) connection;
    boolean hidesSome =
        peer.filter != null || peer.subscriptions.stream().anyMatch(each -> each.hidden != null);
    return peer.session.isSuspended()
        || !outbox.isEmpty()
        || peer.calls.bytes() > 0
        || peer.throttle.pausesReading()
        || !peer.withheld.isEmpty()
        || (peer.budget != null && !peer.takesFrame && hidesSome)
        || peer.subscriptions.stream()
            .anyMatch(
                each ->
                    each.ending
                        || each.backfill != null
                        || each.channel.changedStamp > each.valuesSince);
  }

  /** Whether the actor has come from another server, where its first send was. */
  public static boolean hasCrossed(ActorRecord record) {
    return MigrationState.hasCrossed(record);
  }

  /** The connection that a replica comes from; null for a world's own actor. */
  public static @Nullable Connection upstream(ActorRecord record) {
    return record.replica == null ? null : record.replica.upstream;
  }

  private void updateWritten(Subscription to, int valuesSince, @Nullable BitSet hidden, int bytes) {
    Listener current = listener;
    if (current != null && bytes > 0) {
      boolean isPacked = ((Peer) to.peer).encoding.isColumnar;
      current.updateWritten(
          new Update(to.channel, isPacked, to.membersSince, valuesSince, hidden, to.hidden), bytes);
    }
  }

  private void callQueued(EncodedCall call) {
    Listener current = listener;
    if (current != null && call.source != null) {
      current.callQueued(call.source, call.bytes.length);
    }
  }

  @Override
  public void afterTick() {
    Listener current = listener;
    if (current == null) {
      setMetering(false);
    } else {
      current.tickEnded();
    }
  }

  @Override
  public void worldClosed() {
    Listener current = listener;
    if (current != null) {
      current.worldClosed();
    }
  }

  private static boolean has(@Nullable BitSet slots, int slot) {
    return slots != null && slots.get(slot);
  }
}
