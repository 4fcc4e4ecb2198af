package dev.statecast.internal.send;

import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.encoding.SharedUpdates;
import dev.statecast.internal.encoding.StateEncoding;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.BandwidthBudget;
import dev.statecast.internal.net.FrameHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.value.Stamps;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.SharedParts;
import dev.statecast.spi.SharingLink;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one peer's frame from its subscriptions. Peers at the same stamps share the encoding. */
public final class FrameWriter {
  /** An acknowledgement of an older tick is of no use. A power of two. */
  private static final int TICKS_REMEMBERED = 4096;

  /** So many subscriptions are taken off a list faster one by one than by a look at all. */
  private static final int FEW_ENDS = 16;

  /** Hears of each channel's part of a frame, while traffic is being measured. */
  public interface Meter {
    void written(Subscription to, int valuesSince, @Nullable BitSet hidden, int bytes);
  }

  public @Nullable Meter meter;
  private final Environment env;
  private final Channels channels;
  private final VisibilityFilter visibility;
  public final Journals journals;
  private final PacedSpawns spawns;
  private final Backfills backfills;
  private final SteadyUpdates steadyUpdates;
  private final ChannelEncoder encoder;
  private final WireWriter updates = new WireWriter();
  private final WireWriter frame = new WireWriter();
  private final int[] stampOfTick = new int[TICKS_REMEMBERED];
  private long tick;

  /** For a link through a gateway: which bytes of the current frame other peers are sent too. */
  private final SharedParts parts = new SharedParts();

  /** The links that have been sent such parts. Their gateway waits for the end of the tick. */
  private final List<SharingLink> toFlush = new ArrayList<>();

  /** The subscriptions whose values are in the current frame. */
  private final List<Subscription> served = new ArrayList<>();

  /** Whether the current frame may have an enter or a leave. */
  private boolean movesMembers;

  /**
   * How many peers have had a frame before, up to 2. A newcomer's huge first frame would delay
   * theirs.
   */
  private int servedPeers;

  public FrameWriter(
      Environment env,
      Actors actors,
      Channels channels,
      VisibilityFilter visibility,
      Journals journals) {
    this.env = env;
    this.channels = channels;
    this.visibility = visibility;
    this.journals = journals;
    encoder = new ChannelEncoder(journals);
    steadyUpdates = new SteadyUpdates(env, channels, journals, encoder);
    spawns = new PacedSpawns(env, actors, channels);
    backfills = new Backfills(env, actors, visibility, journals.encodings);
  }

  void startTick(List<Peer> peers) {
    stampOfTick[(int) (++tick % TICKS_REMEMBERED)] = env.context.stamp;
    updates.reset();
    steadyUpdates.startTick();
    servedPeers = 0;
    for (int i = 0; i < peers.size() && servedPeers < 2; i++) {
      servedPeers += peers.get(i).lastFrameStamp == 0 ? 0 : 1;
    }
  }

  void endTick() {
    frame.reset();
    toFlush.forEach(SharingLink::flush);
    toFlush.clear();
    journals.restart();
  }

  /** A connection's last frame must have everything, and go on the stream. */
  void sendFrame(Peer peer, boolean isLast) {
    if (isLast) {
      peer.subscriptions.forEach(Subscription::force);
    }
    boolean maySettle = !isLast && meter == null && steadyUpdates.suit(peer);
    if (!maySettle || peer.lastFrameStamp != env.sentStamp) {
      peer.steady.unsettleAll();
    }
    backfills.startFrame(peer, servedPeers > (peer.lastFrameStamp == 0 ? 0 : 1), isLast);
    frame.truncate(0);
    parts.clear();
    frame.varint64Field(FrameField.TICK, tick);
    int empty = frame.size();
    writeEnds(peer);
    if (peer.session.pacer != null) {
      spawns.startFrame(peer);
    }
    if (maySettle) {
      steadyUpdates.write(frame, peer, tick);
    }
    writeUpdates(peer, empty);
    backfills.endFrame();
    for (FrameHook hook : peer.frameHooks.all) {
      hook.write(peer, tick, frame, frame.size() == empty);
    }
    boolean hasReliable = peer.calls.moveTo(frame, movesMembers, isLast);
    boolean mayBeLost =
        !hasReliable && !movesMembers && !isLast && !maySettle && !peer.needsSureFrame;
    peer.needsSureFrame = false;
    boolean willArrive = true;
    if (frame.size() > empty) {
      parts.setBody(empty, frame.size());
      willArrive = peer.session.sendFrame(frame, tick, mayBeLost, parts);
      if (willArrive && peer.isOpen() && parts.count() > 0) {
        toFlush.add((SharingLink) peer.session.link);
      }
      if (peer.budget != null) {
        peer.budget.spend(frame.size());
      }
    }
    for (int i = 0; i < served.size(); i++) {
      served.get(i).sent(tick, env.context.stamp, willArrive);
    }
    served.clear();
    if (maySettle && !peer.unsteady.isEmpty()) {
      steadyUpdates.settle(peer);
    }
    peer.lastFrameStamp = env.context.stamp;
  }

  public void age(int by) {
    Stamps.age(stampOfTick, by);
  }

  private void writeUpdates(Peer peer, int empty) {
    List<Subscription> subscriptions = peer.unsteady;
    BandwidthBudget budget = peer.budget;
    if (budget != null) {
      BandwidthBudget.rank(subscriptions, env.nowNanos);
    }
    boolean affordable = true;
    for (int i = 0; i < subscriptions.size(); i++) {
      Subscription subscription = subscriptions.get(i);
      boolean isBehind = budget != null && missesDeltas(peer, subscription);
      int before = frame.size();
      if (budget != null) {
        int reserve = isBehind ? budget.reserveFor(subscription, env.nowNanos) : 0;
        affordable &= budget.hasMoreThan(before - empty + reserve);
      }
      boolean forced = subscription.isForced() || subscription.channel.kind.isForDelegation();
      boolean due = forced || (affordable && subscription.isDue(env.nowNanos));
      if (due || subscription.hasStarted() || subscription.channel.memberCount() == 0) {
        serve(peer, subscription, due, empty);
      }
      if (isBehind && due) {
        subscription.wholeBytes = frame.size() - before;
      }
    }
  }

  /** Whether a subscription has changes to come, and would get deltas if it were up to date. */
  private boolean missesDeltas(Peer peer, Subscription subscription) {
    return peer.encoding.isColumnar
        && subscription.channel.isShared()
        && subscription.intervalNanos() == 0
        && subscription.hasStarted()
        && subscription.backfill == null
        && !subscription.isUnconfirmed()
        && subscription.valuesSince() < Math.min(env.sentStamp, subscription.channel.changedStamp);
  }

  /**
   * Ends the subscriptions that are to end, and notes whether members move. With thousands of peers
   * each subscription and channel is a cache miss, and in a loop this short the misses overlap.
   */
  private void writeEnds(Peer peer) {
    List<Subscription> subscriptions = peer.unsteady;
    int kept = 0;
    boolean moves = false;
    for (int i = 0; i < subscriptions.size(); i++) {
      Subscription subscription = subscriptions.get(i);
      moves |=
          subscription.channel.membersStamp > subscription.membersSince()
              || subscription.isEnding();
      if (subscription.isEnding()) {
        encoder.encodeEnd(frame, subscription, peer.encoding);
        channels.drop(subscription);
        if (i - kept < FEW_ENDS) {
          peer.subscriptions.remove(subscription);
        }
      } else if (kept++ != i) {
        subscriptions.set(kept - 1, subscription);
      }
    }
    movesMembers = moves;
    if (subscriptions.size() - kept > FEW_ENDS) {
      peer.subscriptions.removeIf(Subscription::isEnding);
    }
    while (subscriptions.size() > kept) {
      subscriptions.remove(subscriptions.size() - 1);
    }
  }

  private void serve(Peer peer, Subscription subscription, boolean due, int empty) {
    ChannelState channel = subscription.channel;
    long acked = peer.session.acked;
    if (subscription.isUnconfirmed() && tick - acked < TICKS_REMEMBERED) {
      subscription.confirm(acked, stampOfTick[(int) (acked % TICKS_REMEMBERED)]);
    }
    boolean unchanged =
        channel.changedStamp <= subscription.valuesSince()
            || channel.memberCount() == 0
            || channel.kind == ChannelState.Kind.AUTHORITY;
    boolean yields =
        subscription.backfill != null
            && subscription.backfill.isLagging()
            && !subscription.isForced();
    boolean withValues = !unchanged && ((due && !yields) || subscription.isUnconfirmed());
    write(
        peer,
        subscription,
        withValues ? subscription.valuesSince() : ChannelEncoder.NOT_DUE,
        empty);
    subscription.membersSent(env.context.stamp);
    if (withValues || unchanged) {
      subscription.noteCurrent(tick);
    }
    if (withValues) {
      subscription.dueTick = due ? tick : subscription.dueTick;
      served.add(subscription);
    } else if (unchanged) {
      subscription.sent(tick, env.context.stamp, /* willArrive= */ true);
    }
    if (due || (unchanged && subscription.intervalNanos() == 0 && subscription.backfill == null)) {
      subscription.servedNanos = env.nowNanos;
    }
    if (subscription.intervalNanos() == 0 && channel.isShared()) {
      journals.want(channel, peer.encoding);
    }
  }

  private void write(Peer peer, Subscription subscription, int valuesSince, int empty) {
    ChannelState channel = subscription.channel;
    boolean membersChanged = channel.membersStamp > subscription.membersSince();
    int before = frame.size();
    BitSet hidden =
        backfills.holdBack(peer, subscription, visibility.review(subscription), before - empty);
    movesMembers |= hidden != null && !hidden.equals(subscription.hidden);
    if (hidden != null) {
      encoder.encodeFiltered(frame, subscription, hidden, valuesSince, peer.encoding);
    } else if (valuesSince != ChannelEncoder.NOT_DUE || membersChanged) {
      writeShared(peer, subscription, valuesSince);
    }
    if (meter != null) {
      meter.written(subscription, valuesSince, hidden, frame.size() - before);
    }
    if (hidden != null) {
      visibility.commit(subscription, hidden);
    }
    backfills.written(subscription, frame.size() - before);
  }

  /** Encodes an update once for all the subscribers that are at the same stamps. */
  private void writeShared(Peer peer, Subscription subscription, int valuesSince) {
    ChannelState channel = subscription.channel;
    int membersSince = subscription.membersSince();
    StateEncoding encoding = peer.encoding;
    if (channel.subscriptions.size() == 1) {
      encoder.encode(frame, subscription, valuesSince, encoding);
      return;
    }
    SharedUpdates shared = journals.sharedWith(subscription, valuesSince, encoding);
    if (!shared.select(tick, membersSince, valuesSince)) {
      int offset = updates.size();
      encoder.encode(updates, subscription, valuesSince, encoding);
      shared.add(membersSince, valuesSince, offset, updates.size() - offset);
    }
    journals.noteShared(subscription, valuesSince, encoding);
    if (peer.session.link instanceof SharingLink
        && subscription.hasStarted()
        && shared.length > 0) {
      // Subscribers with the same channel, encoding and interval usually get the same bytes.
      long millis = subscription.intervalNanos() / 1_000_000;
      long group = (long) channel.id << 34 | (long) encoding.index << 32 | millis;
      parts.add(group, tick << 32 | shared.offset, frame.size(), shared.length);
    }
    frame.raw(updates.array(), shared.offset, shared.length);
  }
}
