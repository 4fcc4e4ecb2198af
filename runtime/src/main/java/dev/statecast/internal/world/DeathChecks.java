package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds out which {@linkplain AbsentReferences absent targets} have died, by asking the servers
 * that gave out their NetIds. It asks several times within the horizon, for which a NetId rests, so
 * a reference does not pass to the next actor with that NetId.
 */
final class DeathChecks {
  private static final int CHECKS_PER_HORIZON = 6;

  private final Engine engine;
  private final Membership cluster;

  /** The clients that had absent targets and no link at the last check. */
  private Set<Integer> missingClients = Set.of();

  private long nextCheckNanos;

  DeathChecks(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
  }

  void maintain() {
    if (engine.nowNanos >= nextCheckNanos) {
      nextCheckNanos = engine.nowNanos + engine.limits.horizon().toNanos() / CHECKS_PER_HORIZON;
      check();
    }
  }

  void takeQuestion(Sibling from, WireReader in) {
    List<Integer> dead = new ArrayList<>();
    while (in.hasMore()) {
      int netId = in.varint();
      if (cluster.ids.hasEnded(netId)) {
        dead.add(netId);
      }
    }
    from.tellEach(Note.DEAD, dead, WireWriter::varint);
  }

  void takeAnswer(WireReader in) {
    while (in.hasMore()) {
      forget(in.varint());
    }
  }

  private void check() {
    Map<Integer, List<Integer>> byOrigin = new HashMap<>();
    for (int netId : engine.absentReferences.netIds()) {
      byOrigin.computeIfAbsent(NetId.connectionId(netId), origin -> new ArrayList<>()).add(netId);
    }
    Set<Integer> missing = new HashSet<>();
    byOrigin.forEach(
        (origin, netIds) -> {
          Sibling sibling = cluster.siblings.get(origin);
          if (sibling != null) {
            sibling.tellEach(Note.ARE_ALIVE, netIds, WireWriter::varint);
          } else if (origin == cluster.id) {
            netIds.stream().filter(cluster.ids::hasEnded).forEach(this::forget);
          } else if (origin != 0 && !engine.network.isPeersPrefix(origin)) {
            // A client's actors end with it. One that is missing only once may be dialling.
            missing.add(origin);
            if (missingClients.contains(origin)) {
              netIds.forEach(this::forget);
            }
          }
        });
    missingClients = missing;
  }

  private void forget(int netId) {
    Target target = engine.targets.find(netId);
    if (target != null) {
      engine.targets.noteDeath(target);
    }
  }
}
