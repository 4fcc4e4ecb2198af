package dev.statecast.internal.state;

import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.value.Stamps;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How far one peer has been sent one channel. */
public final class Subscription extends Attachments {
  public final Remote peer;
  public final ChannelState channel;

  private int membersSince;
  private int valuesSince;

  /** When values were last sent. */
  public long servedNanos;

  private long intervalNanos;

  private boolean ending;
  private boolean forced;

  /** Its place among the peer's {@link SteadySubscriptions}, or -1. */
  int steadyAt = -1;

  /** Whether the peer asked for it, and so may end it. */
  public boolean requested;

  /** Scales the channel's priority for this peer. */
  public double weight = 1;

  /** The slots whose members the peer has not been sent, as of {@link #membersSince}. */
  public @Nullable BitSet hidden;

  /** Set while some members wait for their turn to be sent. */
  public @Nullable Backfill backfill;

  /** What is to run once no member waits any more, or else at the deadline; null if nothing is. */
  public @Nullable List<Runnable> whenFilled;

  public long fillDeadlineNanos;

  /** What its values last took, when they went whole for want of the send before. */
  public int wholeBytes;

  /** The last tick in which its values were due and had changed. */
  public long dueTick;

  private long currentTick;

  /**
   * Names its last deltas, if they are sure to arrive, so that the next may build on them; or 0.
   */
  public long deltasSerial;

  /** The tick of the first unacknowledged datagram with its values; 0 if there is none. */
  private long unconfirmedFrom;

  Subscription(Remote peer, ChannelState channel) {
    this.peer = peer;
    this.channel = channel;
    servedNanos = peer.env.nowNanos;
  }

  public static int checkInterval(int millis) {
    if (millis < 0) {
      throw new IllegalArgumentException("an interval cannot be negative: " + millis);
    }
    return millis;
  }

  public static long toNanos(int intervalMillis) {
    return TimeUnit.MILLISECONDS.toNanos(checkInterval(intervalMillis));
  }

  /** Enters and leaves up to this stamp have been sent; 0 before the first frame. */
  public int membersSince() {
    return steadyAt < 0 ? membersSince : peer.steady.stamp;
  }

  /** Values up to this stamp are sure to arrive. An interval lets it lag behind. */
  public int valuesSince() {
    return steadyAt < 0 ? valuesSince : peer.steady.stamp;
  }

  /** The last tick whose frame left the peer with all of its newest values. */
  public long currentTick() {
    return steadyAt < 0 ? currentTick : peer.steady.tick;
  }

  public long intervalNanos() {
    return intervalNanos;
  }

  public void setIntervalNanos(long nanos) {
    if (nanos != intervalNanos) {
      unsettle();
      intervalNanos = nanos;
    }
  }

  public boolean isEnding() {
    return ending;
  }

  /** Has the next frame take every member away. */
  public void end() {
    unsettle();
    ending = true;
  }

  /** Takes back {@link #end}. */
  void keep() {
    ending = false;
  }

  public boolean isForced() {
    return forced;
  }

  /** Gives the next frame its values whatever the interval and the budget. */
  public void force() {
    unsettle();
    forced = true;
  }

  /** Notes that a frame has its enters and leaves up to a stamp. */
  public void membersSent(int stamp) {
    membersSince = stamp;
    forced = false;
  }

  public void noteCurrent(long tick) {
    currentTick = tick;
  }

  /** Whether it has been sent everything up to a stamp, and wants all that follows at once. */
  public boolean isInStep(int stamp) {
    return membersSince == stamp
        && valuesSince == stamp
        && intervalNanos == 0
        && !(ending || forced || channel.kind.isForDelegation())
        && hidden == null
        && backfill == null
        && whenFilled == null;
  }

  /** If it is steady, has it keep its own state again. */
  public void unsettle() {
    if (steadyAt >= 0) {
      SteadySubscriptions steady = peer.steady;
      membersSince = steady.stamp;
      valuesSince = steady.stamp;
      currentTick = steady.tick;
      servedNanos = steady.nanos;
      deltasSerial = steady.deltasSerial;
      steady.remove(this);
      peer.unsteady.add(this);
    }
  }

  void age(int by) {
    membersSince = Stamps.aged(membersSince, by);
    valuesSince = Stamps.aged(valuesSince, by);
  }

  /** Priority times waiting time. A peer's own new actors come before all else. */
  public double urgency(long nowNanos) {
    if (!channel.isShared() && channel.membersStamp > membersSince) {
      // These actors go whatever the budget, so the other channels get only what they leave.
      return Double.POSITIVE_INFINITY;
    }
    return isDue(nowNanos) ? channel.priority * weight * (1 + nowNanos - servedNanos) : 0;
  }

  public boolean hasStarted() {
    return membersSince != 0;
  }

  /** Intervals are counted from the world's start, so equal ones fall due, and encode, together. */
  public boolean isDue(long nowNanos) {
    return intervalNanos == 0
        || !hasStarted()
        || nowNanos / intervalNanos != servedNanos / intervalNanos;
  }

  /** Visits the actors that the peer has been shown through it, and that its next frame takes. */
  public void forEachGoing(Consumer<ActorRecord> visitor) {
    for (int i = channel.firstLeaveAfter(membersSince()); i < channel.leaves.size(); i++) {
      ChannelState.Leave leave = channel.leaves.get(i);
      if (wasShown(leave.slot(), leave.entered())) {
        visitor.accept(leave.record());
      }
    }
    for (int slot = 0; ending && slot < channel.slotCount(); slot++) {
      ActorRecord member = channel.member(slot);
      if (member != null && wasShown(slot, channel.enteredStamp(slot))) {
        visitor.accept(member);
      }
    }
  }

  /** Runs what has waited for its members. */
  public void filled() {
    List<Runnable> due = whenFilled;
    whenFilled = null;
    if (due != null) {
      due.forEach(Runnable::run);
    }
  }

  public boolean isUnconfirmed() {
    return unconfirmedFrom != 0;
  }

  /** Notes that its values up to a stamp were sent. Those that may be lost are repeated. */
  public void sent(long tick, int stamp, boolean willArrive) {
    if (willArrive) {
      valuesSince = stamp;
      unconfirmedFrom = 0;
    } else {
      unconfirmedFrom = unconfirmedFrom == 0 ? tick : unconfirmedFrom;
      deltasSerial = 0;
    }
  }

  /** Notes that the peer has applied the frame of a tick, which was sent at a stamp. */
  public void confirm(long tick, int stamp) {
    if (tick >= unconfirmedFrom) {
      valuesSince = Math.max(valuesSince, stamp);
      unconfirmedFrom = tick >= dueTick ? 0 : unconfirmedFrom;
    }
  }

  private boolean wasShown(int slot, int enteredStamp) {
    return enteredStamp <= membersSince() && (hidden == null || !hidden.get(slot));
  }
}
