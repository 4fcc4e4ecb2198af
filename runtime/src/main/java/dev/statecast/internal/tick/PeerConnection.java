package dev.statecast.internal.tick;

import dev.statecast.Connection;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.BandwidthBudget;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.TrafficCounters;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.spi.Link;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A peer as the game uses it: the methods of {@link Connection}. */
final class PeerConnection extends Peer implements TrafficCounters.Totals {
  private final Sender sender;
  private final ChannelDirectory directory;

  PeerConnection(
      Peers peers, Link link, boolean dialled, Sender sender, ChannelDirectory directory) {
    super(peers, link, dialled);
    this.sender = sender;
    this.directory = directory;
  }

  @Override
  public Connection.State state() {
    if (closeReason() != null) {
      return Connection.State.CLOSED;
    }
    return step == Step.DONE ? Connection.State.OPEN : Connection.State.CONNECTING;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public List<Object> ownedActors() {
    return ownedRoots.stream()
        .filter(root -> !Partition.areApart(env.partition, root.partition()))
        .map(ActorRecord::actor)
        .collect(Collectors.toList());
  }

  @Override
  public long queuedBytes() {
    return closeReason() == null ? session.link.queuedBytes() + calls.bytes() : 0;
  }

  @Override
  public double rttMillis() {
    return activeLink().session.heartbeat.rttMillis();
  }

  @Override
  public double networkRttMillis() {
    return activeLink().session.heartbeat.networkRttMillis();
  }

  @Override
  public long receiveNanos() {
    return session.traffic.receiveNanos;
  }

  @Override
  public long sendNanos() {
    return session.traffic.sendNanos;
  }

  @Override
  public @Nullable Object account() {
    return account;
  }

  @Override
  public boolean isSuspended() {
    return closeReason() == null && activeLink().session.isSuspended();
  }

  @Override
  public @Nullable Connection successor() {
    return successor;
  }

  @Override
  public double remoteTimeMillis() {
    return (reaped ? activeLink() : this).session.heartbeat.remoteNanos(env.readClock()) / 1e6;
  }

  @Override
  public long droppedCalls() {
    return droppedCalls;
  }

  @Override
  public long refusedCalls() {
    return refusedCalls;
  }

  @Override
  public void setFilter(@Nullable Predicate<Object> sees) {
    if (env.partition == null) {
      filter = sees;
    } else {
      checkMaySee(env.partition);
      partitionFilter = sees;
    }
    filterStamp = env.context.stamp;
    hooks.forEach(hook -> hook.filterChanged(this));
  }

  @Override
  public void setBudget(int bytesPerSecond) {
    if (bytesPerSecond < 0) {
      throw new IllegalArgumentException("a budget cannot be negative: " + bytesPerSecond);
    } else if (bytesPerSecond == 0) {
      budget = null;
    } else if (budget == null) {
      budget = new BandwidthBudget(bytesPerSecond, env.nowNanos);
      hooks.forEach(hook -> hook.budgeted(this));
    } else {
      budget.bytesPerSecond = bytesPerSecond;
    }
  }

  @Override
  public CompletableFuture<Boolean> requestSubscription(String channel, int intervalMillis) {
    env.checkOpen();
    return directory.request(activeLink(), channel, intervalMillis);
  }

  @Override
  public void cancelSubscription(String channel) {
    env.checkOpen();
    directory.requestEnd(activeLink(), channel);
  }

  @Override
  public void setKeepsActors(boolean keeps) {
    if (env.partition == null) {
      keepsActors = keeps;
    } else {
      checkMaySee(env.partition);
      keepsPartitionActors = keeps;
    }
  }

  @Override
  public void close(String reason) {
    close(CloseCause.LOCAL, Objects.requireNonNull(reason, "reason"));
  }

  @Override
  public void close(CloseCause cause, String reason) {
    if (group != null) {
      group.close(cause, reason);
    } else {
      sender.sendLastFrames(List.of(this));
      dismiss(cause, reason);
    }
  }

  @Override
  public long total(ToLongFunction<TrafficCounters> counter) {
    return group == null ? counter.applyAsLong(session.traffic) : group.sum(counter);
  }
}
