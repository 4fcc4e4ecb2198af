package dev.statecast.internal.state;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.InputSource;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Stamps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A peer as the world's state knows it: what it subscribes to, may see, owns and has sent. */
public abstract class Remote extends Attachments implements InputSource {
  public final Environment env;

  /** Tells it from every other connection that this world has had. */
  public final int serial;

  /** Whether this world dialled the peer, and so trusts its state. */
  public final boolean dialled;

  public final ChannelState privateChannel;
  public final List<Subscription> subscriptions = new ArrayList<>();

  /** Each of those is in one of these two. */
  public final SteadySubscriptions steady = new SteadySubscriptions();

  public final List<Subscription> unsteady = new ArrayList<>();

  final IntMap<Subscription> subscriptionsByChannel = new IntMap<>();
  public final Set<ActorRecord> ownedRoots = new LinkedHashSet<>();

  /** By the index of their class. */
  public final IntMap<SteadyReplicas> steadyReplicas = new IntMap<>();

  /** New actors that are hidden from it until a frame has room for them. */
  public final Set<ActorRecord> withheld = new LinkedHashSet<>(0);

  /** False while none of its subscriptions is new or has a backfill. */
  public boolean mayBackfill;

  /** The actors that it has without a frame, as it has written or predicted them since its last. */
  public final List<ActorRecord> alreadyHeld = new ArrayList<>();

  /** The numbers of the classes that a peer which we dialled takes from us. */
  public BitSet accepted = new BitSet();

  /** The other classes that the game has been warned of. */
  final BitSet declined = new BitSet();

  public @Nullable Partition partition;

  public @Nullable Predicate<Object> filter;

  /** The filter that its partition has set, for that partition's actors. */
  public @Nullable Predicate<Object> partitionFilter;

  /** Whether it is to be shown only what it owns for as long as it has no filter. */
  boolean needsFilter;

  /** The stamp at which the rules for what it may see last changed. */
  public int filterStamp;

  /** The stamp of the last frame that it was sent; 0 before the first. */
  public int lastFrameStamp;

  /** Whether it is one of several servers that pass actors among themselves. */
  public boolean sharesActors;

  /** Whether this world is one of those servers too. A partner is hidden from the game. */
  public boolean isPartner;

  /** How many actors it has sent to this world, and how many of this world's it writes. */
  public int replicaCount;

  public int delegatedCount;
  public long droppedCalls;
  public long refusedCalls;

  public Remote(Environment env, int serial, boolean dialled, ChannelState privateChannel) {
    this.env = env;
    this.serial = serial;
    this.dialled = dialled;
    this.privateChannel = privateChannel;
  }

  /** The stamp up to which every open peer has been sent everything. */
  public static int oldestStamp(List<? extends Remote> peers) {
    int oldest = Integer.MAX_VALUE;
    for (int i = 0; i < peers.size(); i++) {
      if (peers.get(i).isOpen()) {
        oldest = Math.min(oldest, peers.get(i).oldestStamp());
      }
    }
    return oldest;
  }

  /** The stamp up to which the peer has been sent everything that it has started to see. */
  int oldestStamp() {
    int oldest = Integer.MAX_VALUE;
    for (int i = 0; i < subscriptions.size(); i++) {
      if (subscriptions.get(i).hasStarted()) {
        oldest = Math.min(oldest, subscriptions.get(i).valuesSince());
      }
    }
    return oldest;
  }

  public abstract boolean isOpen();

  /** Closes it at once, and tells the peer why. */
  public abstract void abort(CloseCause cause, String reason);

  @Override
  public boolean isTrusted() {
    return dialled || isPartner;
  }

  public boolean needsFilter() {
    return needsFilter;
  }

  public void requireFilter(boolean isRequired) {
    if (needsFilter != isRequired) {
      needsFilter = isRequired;
      filterStamp = env.context.stamp;
    }
  }

  public boolean hasFilter() {
    return filter != null || partitionFilter != null;
  }

  /** Before it is shown, given or told to write something that is in a partition. */
  public void checkMaySee(@Nullable Partition there) {
    if (there != null && there != partition && !there.isPublic()) {
      throw new IllegalArgumentException(this + " is not in " + there);
    }
  }

  /** Whether any member of its channels may be hidden from it. */
  public boolean mayHaveHidden() {
    return dialled || hasFilter() || needsFilter || replicaCount > 0 || delegatedCount > 0;
  }

  public @Nullable Subscription subscriptionTo(ChannelState channel) {
    Subscription subscription = subscriptionsByChannel.get(channel.id);
    return subscription != null && subscription.channel == channel ? subscription : null;
  }

  /** Keeps an actor that the peer has already from waiting for its turn in the next frame. */
  public void noteAlreadyHeld(ActorRecord record) {
    alreadyHeld.add(record);
    mayBackfill = true;
  }

  public void countDropped() {
    droppedCalls++;
    env.droppedCalls++;
  }

  /** A constructor, an adapter or a setter has refused a value that the peer sent. */
  public void blame(String what, Throwable thrown) {
    if (isTrusted()) {
      env.failures.add(what, thrown);
    } else {
      env.failures.addRejection(this, what, thrown);
      abort(CloseCause.BAD_INPUT, "bad input: " + what);
    }
  }

  public void age(int by) {
    filterStamp = Stamps.aged(filterStamp, by);
    lastFrameStamp = Stamps.aged(lastFrameStamp, by);
    steady.unsettleAll();
    subscriptions.forEach(subscription -> subscription.age(by));
  }

  /** Whether a peer which we dialled takes actors of this class from us. */
  public boolean accepts(ClassModel model) {
    return accepted.get(model.number);
  }
}
