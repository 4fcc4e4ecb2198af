package dev.statecast.internal.tick;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.call.Requests;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.jfr.TickRecorder;
import dev.statecast.internal.net.Network;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.receive.Disconnects;
import dev.statecast.internal.receive.FrameApplier;
import dev.statecast.internal.receive.Receiver;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Hooks;
import dev.statecast.internal.value.Stamps;
import java.util.List;

/** The order in which a tick runs the parts of a world. */
public final class TickLoop {
  /** Stamps are lowered before they pass this, half way to overflowing. */
  private static final int OLD_STAMP = 1 << 30;

  public final Hooks<TickHook> hooks = new Hooks<>(new TickHook[0]);
  public final WorldTotals counters;
  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final ReferenceTracker targets;
  private final NetIds netIds;
  private final Peers peers;
  private final Network network;
  private final Authority authority;
  private final Sender sender;
  private final FrameApplier applier;
  private final Disconnects disconnects;
  private final Receiver receiver;
  private boolean ticking;

  TickLoop(Core core, Receiver receiver) {
    env = core.env;
    actors = core.actors;
    channels = core.channels;
    targets = core.targets;
    netIds = core.netIds;
    peers = core.peers;
    network = core.network;
    authority = core.authority;
    sender = core.sender;
    applier = core.applier;
    disconnects = core.disconnects;
    this.receiver = receiver;
    counters = new WorldTotals(peers, authority);
  }

  public void tick(boolean receives, boolean sends) {
    env.checkOpen();
    if (ticking) {
      throw new IllegalStateException("a callback cannot call tick(), receive() or send()");
    }
    ticking = true;
    Partition outer = env.enter(null);
    Runnable endEvent = TickRecorder.startTick(netIds.connectionId(), counters);
    try {
      hooks.forEach(TickHook::enterTick);
      env.nowNanos = env.readClock();
      if (receives) {
        receive();
      }
      if (sends && !env.isClosed) {
        send();
      }
      env.warnings.deliver(env.failures);
      if (env.context.stamp > OLD_STAMP) {
        age();
      }
      hooks.forEach(TickHook::afterTick);
      env.failures.deliver();
    } finally {
      ticking = false;
      env.partition = outer;
      env.diffing = false;
      if (endEvent != null) {
        endEvent.run();
      }
      hooks.forEach(TickHook::exitTick);
    }
  }

  public void close() {
    if (!env.isClosed) {
      hooks.forEach(TickHook::worldClosing);
    }
    if (!env.isClosed) {
      env.isClosed = true;
      network.stopListening();
      sender.sendLastFrames(peers.all);
      network.close();
      List.copyOf(peers.all).forEach(peer -> Requests.of(peer).failAll());
      hooks.forEach(TickHook::worldClosed);
      env.failures.logWaiting();
    }
  }

  private void receive() {
    long start = System.nanoTime();
    // The game may have spawned or despawned what a replica refers to.
    applier.apply();
    disconnects.reap();
    hooks.forEach(TickHook::beforeReceive);
    network.accept();
    receiver.receive();
    hooks.forEach(TickHook::afterReceive);
    counters.receiveNanos += System.nanoTime() - start;
  }

  private void send() {
    disconnects.reap();
    hooks.forEach(TickHook::beforeDiff);
    if (env.isClosed) {
      return;
    }
    authority.diff(/* endsTick= */ true);
    long start = System.nanoTime();
    sender.sendFrames();
    peers.memory.relieve(peers.all);
    env.sentStamp = env.context.stamp++;
    channels.sweep();
    authority.absentReferences.sweep();
    targets.sweep();
    netIds.releaseRested();
    counters.ticks++;
    counters.sendNanos += System.nanoTime() - start;
    disconnects.reap();
  }

  /** Lowers every stamp, keeping apart all those that some peer or replica has yet to see. */
  private void age() {
    applier.apply();
    int by = Math.min(Remote.oldestStamp(peers.all), env.context.stamp - 1) - 1;
    if (by < OLD_STAMP / 2) {
      return;
    }
    actors.age(by);
    channels.age(by);
    peers.all.forEach(peer -> peer.age(by));
    sender.frames.age(by);
    netIds.age(by);
    env.sentStamp = Stamps.aged(env.sentStamp, by);
    env.context.stamp -= by;
  }
}
