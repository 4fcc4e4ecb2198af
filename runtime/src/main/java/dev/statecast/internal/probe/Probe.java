package dev.statecast.internal.probe;

import dev.statecast.Connection;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.cluster.MigrationState;
import dev.statecast.internal.encoding.Deltas;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.net.EncodedCall;
import dev.statecast.internal.net.FrameHeader;
import dev.statecast.internal.net.Heartbeat;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.send.FrameWriter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.spi.Link;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What the inspector and the testkit hear and read of a world. None of it changes the world. */
public final class Probe implements TickHook {
  /** Called on the game's thread. */
  public interface Listener {
    /** Only while the probe {@linkplain Probe#setMetering meters}. */
    void updateWritten(Connection to, Update update, int bytes);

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
      @Nullable BitSet wasHidden,
      @Nullable Deltas deltas) {}

  public record GridCell(String grid, int column, int row) {}

  public volatile @Nullable Listener listener;

  /** Each says whether a replica is ahead of its authority, and may yet be caught up with. */
  public final List<BooleanSupplier> runAhead = new ArrayList<>();

  private final Peers peers;
  private final Outbox outbox;
  private final FrameWriter frames;

  public Probe(Peers peers, Outbox outbox, FrameWriter frames) {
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

  /** Null unless the channel is a cell's. */
  public static @Nullable GridCell cellOf(ChannelState channel) {
    return channel.origin instanceof Cell cell
        ? new GridCell(cell.grid().name(), cell.column(), cell.row())
        : null;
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

  /** Whether a message is a frame with no state and no call. Those go on for ever. */
  public static boolean isHeartbeat(byte[] message) {
    if (message.length == 0 || message[0] != Tags.of(FrameField.TICK, Tags.VARINT)) {
      return Heartbeat.isHeartbeat(message);
    }
    // A frame's updates come right after its tick, and its calls after any hook's field.
    try {
      WireReader in = WireReader.of(message);
      in.skip(in.tag());
      int tag = in.tag();
      in.skip(tag);
      return FrameHeader.isExtension(tag) && Tags.number(in.tag()) == FrameField.TIME;
    } catch (MalformedException e) {
      return false;
    }
  }

  /** Whether a message says more than a plain heartbeat does. */
  public static boolean hasContent(byte[] message) {
    if (!Heartbeat.isHeartbeat(message)) {
      return true;
    }
    try {
      FrameHeader header = new FrameHeader();
      header.read(message, 0, message.length);
      return header.hasExtensions;
    } catch (MalformedException e) {
      return true;
    }
  }

  /** Whether there is a change or a call that the connection has not been sent. */
  public boolean isBehind(Connection connection) {
    Peer peer = (Peer) connection;
    boolean hidesSome = peer.hasFilter();
    boolean hasChanges = false;
    for (Subscription each : peer.subscriptions) {
      hidesSome |= each.hidden != null;
      hasChanges |=
          each.isEnding()
              || each.backfill != null
              || each.channel.changedStamp > each.valuesSince();
    }
    return hasChanges
        || peer.session.isSuspended()
        || !outbox.isEmpty()
        || peer.calls.bytes() > 0
        || peer.throttle.pausesReading()
        || !peer.withheld.isEmpty()
        || (peer.budget != null && !peer.takesFrame && hidesSome);
  }

  /** Whether the actor has come from another server, where its first send was. */
  public static boolean hasMigrated(ActorRecord record) {
    return MigrationState.hasMigrated(record);
  }

  private void updateWritten(Subscription to, int valuesSince, @Nullable BitSet hidden, int bytes) {
    Listener current = listener;
    if (current != null && bytes > 0) {
      boolean isPacked = ((Peer) to.peer).encoding.isColumnar;
      current.updateWritten(
          to.peer,
          new Update(
              to.channel,
              isPacked,
              to.membersSince(),
              valuesSince,
              hidden,
              to.hidden,
              frames.journals.deltas.sentTo(to)),
          bytes);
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
}
