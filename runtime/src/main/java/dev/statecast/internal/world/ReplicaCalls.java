package dev.statecast.internal.world;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Runs the calls that a cluster makes on one replica in order. A call names the actor's recent
 * handovers, and waits until each giver's frames have come as far as that.
 */
final class ReplicaCalls {
  private record Arrival(
      Peer from, Call call, CallValues values, List<Journey.Leg> trail, long bytes, long nanos) {
    long epoch() {
      return trail.isEmpty() ? 0 : trail.get(trail.size() - 1).epoch();
    }
  }

  private final Engine engine;
  private final List<Arrival> held = new ArrayList<>();

  /** The actors that have held calls. */
  private final Set<Integer> blocked = new HashSet<>();

  private long bytes;

  ReplicaCalls(Engine engine) {
    this.engine = engine;
  }

  /** Adds the trail to a call that an actor's authority makes. */
  static void addTrail(Engine engine, Entry entry, Call call) {
    Journey journey = entry.journey();
    if (journey != null
        && engine.nowNanos - journey.arrivedNanos < engine.limits.horizon().toNanos()) {
      call.trail = journey.trail.isEmpty() ? call.trail : List.copyOf(journey.trail);
    }
  }

  void arrive(Peer from, Call call, CallValues values) {
    long size = call.heapBytes(values.heapBytes());
    Arrival arrival = new Arrival(from, call, values, call.trail, size, engine.nowNanos);
    if (isDue(arrival) && !blocked.contains(call.netId)) {
      engine.rpcs.deliverHere(from, call, values);
    } else {
      hold(arrival);
    }
  }

  /** Call it between frames, when every call of those applied has arrived. */
  void release() {
    if (held.isEmpty()) {
      return;
    }
    List<Arrival> waiting = new ArrayList<>(held);
    waiting.sort(Comparator.comparingLong(Arrival::epoch));
    // Past the limit they stop waiting, as they do when their time is up.
    boolean mayWait = bytes <= engine.limits.maxQueuedCallBytes();
    held.clear();
    blocked.clear();
    bytes = 0;
    for (Arrival arrival : waiting) {
      if (mayWait && (blocked.contains(arrival.call.netId) || !isDue(arrival))) {
        hold(arrival);
      } else {
        engine.rpcs.deliverHere(arrival.from, arrival.call, arrival.values);
      }
    }
  }

  private void hold(Arrival arrival) {
    held.add(arrival);
    blocked.add(arrival.call.netId);
    bytes += arrival.bytes;
  }

  private boolean isDue(Arrival arrival) {
    for (Journey.Leg leg : arrival.trail) {
      Peer giver = engine.succession.link(leg.giver());
      if (giver != null
          && giver.isOpen()
          && Objects.requireNonNull(giver.shard).clock < leg.epoch()) {
        return engine.nowNanos - arrival.nanos > engine.limits.callTimeout().toNanos();
      }
    }
    return true;
  }
}
