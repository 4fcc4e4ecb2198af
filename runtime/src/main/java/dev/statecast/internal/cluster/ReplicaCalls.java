package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallRouter;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.call.Rpcs;
import dev.statecast.internal.cluster.MigrationState.Hop;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.resume.Resumption;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the calls on a replica from a cluster in order, both ways. One from its authority names the
 * actor's recent migrations, and waits until each giver's frames have come as far as those. One to
 * its authority is numbered, for {@link AuthorityCalls} to put in order.
 */
final class ReplicaCalls implements CallRouter {
  private record Arrival(Peer from, Call call, CallValues values, List<Hop> trail) {
    long epoch() {
      return trail.isEmpty() ? 0 : trail.get(trail.size() - 1).epoch();
    }
  }

  private final Environment env;
  private final Actors actors;
  private final Outbox outbox;
  private final Rpcs rpcs;
  private final ReplicaTakeover takeover;
  private final PendingCalls<Arrival> held;

  /** The NetIds with held calls. Later calls on them wait behind those. */
  private final Set<Integer> blocked = new HashSet<>();

  private long lastSerial;

  ReplicaCalls(Environment env, Actors actors, Outbox outbox, Rpcs rpcs, ReplicaTakeover takeover) {
    this.env = env;
    this.actors = actors;
    this.outbox = outbox;
    this.rpcs = rpcs;
    this.takeover = takeover;
    held = new PendingCalls<>(env);
  }

  @Override
  public void label(ActorRecord actor, Call call, boolean isReliable) {
    if (actor.replica == null) {
      MigrationState migration = actor.get(MigrationState.KEY);
      Roster roster = takeover.roster;
      if (migration != null
          && roster != null
          && env.nowNanos - migration.arrivedNanos < roster.forwards.lifeNanos) {
        call.trail = Hop.writeAll(migration.trail);
      }
    } else if (actor.replica.upstream.sharesActors) {
      MigrationState migration = MigrationState.of(actor);
      Peer via = migration.lastCallVia;
      call.serial = ++lastSerial;
      // What went over a link that has closed may never arrive.
      call.previous = via != null && via.isOpen() && !via.reaped ? migration.lastCall : 0;
      call.caller = ownName();
      if (call.previous != 0 && via != actor.replica.upstream) {
        migration.formerRoutes.put(via, call.previous);
      }
      if (isReliable) {
        migration.lastCall = call.serial;
        migration.lastCallVia = (Peer) actor.replica.upstream;
      }
    }
  }

  /** Frees the calls that took other links and wait for one that a closed link may have lost. */
  void skipThoseSentOver(Peer closed) {
    for (ActorRecord record : actors.records()) {
      MigrationState migration = record.get(MigrationState.KEY);
      Long serial = migration == null ? null : migration.formerRoutes.remove(closed);
      if (serial != null && record.source() instanceof Peer next && next.isOpen()) {
        outbox.post(next, CallOrder.skip(record.netId, ownName(), serial, 0), null);
      }
    }
  }

  /** A bad trail must fail its frame, before any of that has been applied. */
  @Override
  public boolean takesOnReading(Peer from, Call call) {
    trailOf(call);
    return false;
  }

  @Override
  public boolean takesArrival(Peer from, Call call, @Nullable CallValues values) {
    if (values == null || values.isForAuthority() || !from.sharesActors) {
      return false;
    }
    Arrival arrival = new Arrival(from, call, values, trailOf(call));
    boolean waits = !isDue(arrival) || blocked.contains(call.netId);
    if (waits) {
      Duration timeout = CallOrder.longestDelay(env.limits, Resumption.graceOf(from));
      held.add(arrival, null, call.heapBytes(values.heapBytes()), timeout);
      blocked.add(call.netId);
    }
    return waits;
  }

  /** Call it between frames, when every call of those applied has arrived. */
  void release() {
    if (held.isEmpty()) {
      return;
    }
    List<Arrival> waiting = held.all();
    waiting.sort(Comparator.comparingLong(Arrival::epoch));
    // Past the limit they stop waiting, as they do when their time is up.
    boolean mayWait = held.bytes() <= env.limits.maxQueuedCallBytes();
    blocked.clear();
    for (Arrival arrival : waiting) {
      boolean isReady = isDue(arrival) || held.isOverdue(arrival);
      if (mayWait && (blocked.contains(arrival.call.netId) || !isReady)) {
        blocked.add(arrival.call.netId);
      } else {
        held.remove(arrival);
        rpcs.deliverHere(arrival.from, arrival.call, arrival.values);
      }
    }
  }

  /** A client is known by its link. */
  private UUID ownName() {
    return takeover.roster == null ? Call.NO_CALLER : takeover.roster.asCaller;
  }

  private boolean isDue(Arrival arrival) {
    for (Hop hop : arrival.trail) {
      Peer giver = takeover.link(hop.giver());
      if (giver != null && giver.isOpen() && ServerLink.require(giver).clock < hop.epoch()) {
        return false;
      }
    }
    return true;
  }

  private static List<Hop> trailOf(Call call) {
    return call.trail.length == 0 ? List.of() : Hop.readAll(call.trail);
  }
}
