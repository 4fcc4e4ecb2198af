package dev.statecast.internal.world;

import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.value.Stamps;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Builds one peer's frame from its subscriptions. Peers at the same stamps share the encoding. */
final class FrameWriter {
  /** An acknowledgement of an older tick is of no use. A power of two. */
  private static final int TICKS_REMEMBERED = 4096;

  private final Engine engine;
  private final ChannelEncoder encoder;
  private final WireWriter updates = new WireWriter();
  private final WireWriter frame = new WireWriter();
  private final int[] stampOfTick = new int[TICKS_REMEMBERED];
  private final Sharing sharing = new Sharing();
  private final FrameRoom room = new FrameRoom();
  private long tick;

  /** The channels whose next changes some subscriber will want at once. */
  private final List<Fanout> journaled = new ArrayList<>();

  /** The subscriptions whose values are in the current frame. */
  private final List<Subscription> served = new ArrayList<>();

  /** Whether the current frame may have an enter or a leave. */
  private boolean movesMembers;

  /** How many peers had been served before this send, and so would notice a long one. */
  private int regulars;

  /** Whether the current frame may leave part of a very large channel for later ones. */
  private boolean mayBackfill;

  FrameWriter(Engine engine) {
    this.engine = engine;
    encoder = new ChannelEncoder(engine);
  }

  void startTick() {
    stampOfTick[(int) (++tick % TICKS_REMEMBERED)] = engine.context.stamp;
    updates.reset();
    regulars = 0;
    List<Peer> peers = engine.network.peers;
    for (int i = 0; i < peers.size(); i++) {
      regulars += peers.get(i).lastFrameStamp == 0 ? 0 : 1;
    }
  }

  void endTick() {
    frame.reset();
    sharing.flush();
    for (int i = 0; i < journaled.size(); i++) {
      journaled.get(i).journal.start(engine.context.stamp);
    }
    journaled.clear();
  }

  /**
   * @param isLast whether the connection is about to close, so that the frame must have everything
   *     and go on the stream
   */
  void sendFrame(Peer peer, boolean isLast) {
    if (isLast) {
      peer.subscriptions.forEach(FrameWriter::holdNothingBack);
    }
    mayBackfill = !isLast && regulars > (peer.lastFrameStamp == 0 ? 0 : 1);
    frame.truncate(0);
    sharing.parts.clear();
    frame.varint64Field(FrameField.TICK, tick);
    int empty = frame.size();
    writeEnds(peer.subscriptions);
    if (peer.session.pace != null) {
      peer.spawns.startFrame();
    }
    writeUpdates(peer, empty);
    boolean hasReliable = peer.calls.moveTo(frame, room.start(peer, movesMembers, isLast));
    boolean mayBeLost = !hasReliable && !movesMembers && !isLast;
    boolean willArrive = true;
    if (frame.size() > empty) {
      sharing.parts.setBody(empty, frame.size());
      willArrive = peer.session.sendFrame(frame, tick, mayBeLost, sharing);
      if (peer.budget != null) {
        peer.budget.spend(frame.size());
      }
    }
    for (int i = 0; i < served.size(); i++) {
      served.get(i).sent(tick, engine.context.stamp, willArrive);
    }
    served.clear();
    peer.lastFrameStamp = engine.context.stamp;
  }

  void age(int by) {
    Stamps.age(stampOfTick, by);
  }

  private static void holdNothingBack(Subscription subscription) {
    subscription.forced = true;
    if (subscription.backfill != null) {
      subscription.backfill.hurryAll();
    }
  }

  private void writeUpdates(Peer peer, int empty) {
    List<Subscription> subscriptions = peer.subscriptions;
    Budget budget = peer.budget;
    if (budget != null) {
      Budget.rank(subscriptions, engine.nowNanos);
    }
    for (int i = 0; i < subscriptions.size(); i++) {
      Subscription subscription = subscriptions.get(i);
      boolean affordable = budget == null || budget.hasMoreThan(frame.size() - empty);
      boolean due =
          subscription.forced
              || subscription.channel.kind.isForLoans()
              || (affordable && subscription.isDue(engine.nowNanos));
      if (due || subscription.hasStarted() || subscription.channel.memberCount() == 0) {
        serve(subscription, due);
      }
    }
  }

  /**
   * Ends the subscriptions that are to end, and notes whether members move. With thousands of peers
   * each subscription and channel is a cache miss, and in a loop this short the misses overlap.
   */
  private void writeEnds(List<Subscription> subscriptions) {
    int kept = 0;
    boolean moves = false;
    for (int i = 0; i < subscriptions.size(); i++) {
      Subscription subscription = subscriptions.get(i);
      moves |= subscription.channel.membersStamp > subscription.membersSince || subscription.ending;
      if (subscription.ending) {
        encoder.encodeEnd(frame, subscription);
        engine.channels.drop(subscription);
      } else if (kept++ != i) {
        subscriptions.set(kept - 1, subscription);
      }
    }
    movesMembers = moves;
    while (subscriptions.size() > kept) {
      subscriptions.remove(subscriptions.size() - 1);
    }
  }

  private void serve(Subscription subscription, boolean due) {
    Fanout channel = subscription.channel;
    long acked = subscription.peer.session.acked;
    if (subscription.isUnconfirmed() && tick - acked < TICKS_REMEMBERED) {
      subscription.confirm(acked, stampOfTick[(int) (acked % TICKS_REMEMBERED)]);
    }
    boolean unchanged =
        channel.changedStamp <= subscription.valuesSince
            || channel.memberCount() == 0
            || channel.kind == Fanout.Kind.LOAN;
    boolean withValues = !unchanged && (due || subscription.isUnconfirmed());
    write(subscription, withValues ? subscription.valuesSince : ChannelEncoder.NOT_DUE);
    subscription.forced = false;
    subscription.membersSince = engine.context.stamp;
    if (withValues) {
      subscription.dueTick = due ? tick : subscription.dueTick;
      served.add(subscription);
    } else if (unchanged) {
      subscription.sent(tick, engine.context.stamp, /* willArrive= */ true);
    }
    if (due || (unchanged && subscription.intervalNanos == 0)) {
      subscription.servedNanos = engine.nowNanos;
    }
    if (subscription.intervalNanos == 0 && channel.kind == Fanout.Kind.SHARED) {
      channel.journal.want(subscription.peer.encoding);
      if (channel.journalTick != tick) {
        channel.journalTick = tick;
        journaled.add(channel);
      }
    }
  }

  private void write(Subscription subscription, int valuesSince) {
    Fanout channel = subscription.channel;
    boolean membersChanged = channel.membersStamp > subscription.membersSince;
    if (mayBackfill && !subscription.hasStarted()) {
      Backfill.startIfDue(subscription);
    }
    BitSet hidden = engine.screen.review(subscription);
    movesMembers |= hidden != null && !hidden.equals(subscription.hidden);
    int before = frame.size();
    if (hidden != null) {
      encoder.encodeScreened(frame, subscription, hidden, valuesSince);
    } else if (valuesSince != ChannelEncoder.NOT_DUE || membersChanged) {
      writeShared(subscription, valuesSince);
    }
    if (engine.probe.meters) {
      engine.probe.updateWritten(subscription, valuesSince, hidden, frame.size() - before);
    }
    if (hidden != null) {
      engine.screen.commit(subscription, hidden);
    }
  }

  private void writeShared(Subscription subscription, int valuesSince) {
    Fanout channel = subscription.channel;
    int membersSince = subscription.membersSince;
    Encoding encoding = subscription.peer.encoding;
    if (channel.subscriptions.size() == 1) {
      encoder.encode(frame, channel, membersSince, valuesSince, encoding);
      return;
    }
    SharedUpdates shared = channel.shared(encoding);
    if (!shared.select(tick, membersSince, valuesSince)) {
      int offset = updates.size();
      encoder.encode(updates, channel, membersSince, valuesSince, encoding);
      shared.add(membersSince, valuesSince, offset, updates.size() - offset);
    }
    sharing.note(subscription, tick, frame.size());
    frame.raw(updates.array(), shared.offset, shared.length);
  }
}
