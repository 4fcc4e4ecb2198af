package dev.statecast.internal.cluster;

import static java.util.stream.Collectors.groupingBy;

import dev.statecast.NetId;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.net.ConnectionIds;
import dev.statecast.internal.state.ReferenceTarget;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds out which {@linkplain AbsentReferences absent targets} have died, by asking the servers
 * that gave out their NetIds. It asks several times while a freed NetId rests, so that no reference
 * passes to the next actor with that NetId.
 */
final class DeathChecks {
  private static final int CHECKS_PER_HORIZON = 6;

  private final ReferenceTracker targets;
  private final ConnectionIds connectionIds;
  private final AbsentReferences absentReferences;
  private final Roster roster;
  private final ForeignIds foreignIds;
  private final RetryTimer checks;

  /** The clients that had absent targets and no link at the last check. */
  private Set<Integer> missingClients = Set.of();

  DeathChecks(
      Environment env,
      ReferenceTracker targets,
      ConnectionIds connectionIds,
      AbsentReferences absentReferences,
      Roster roster,
      ForeignIds foreignIds) {
    this.targets = targets;
    this.connectionIds = connectionIds;
    this.absentReferences = absentReferences;
    this.roster = roster;
    this.foreignIds = foreignIds;
    checks = new RetryTimer(env, env.limits.horizon().dividedBy(CHECKS_PER_HORIZON));
  }

  void maintain() {
    if (!checks.tryNow()) {
      return;
    }
    Set<Integer> wereMissing = missingClients;
    missingClients = new HashSet<>();
    var byOrigin = absentReferences.netIds().stream().collect(groupingBy(NetId::connectionId));
    byOrigin.forEach((origin, netIds) -> check(origin, netIds, wereMissing.contains(origin)));
  }

  void takeQuestion(ClusterServer from, WireReader in) {
    List<Integer> dead = OtherServer.readEach(in, WireReader::varint);
    dead.removeIf(netId -> !foreignIds.hasEnded(netId));
    from.tellEach(ClusterMessage.DEAD, dead, WireWriter::varint);
  }

  void takeAnswer(WireReader in) {
    OtherServer.readEach(in, WireReader::varint).forEach(this::forget);
  }

  private void check(int origin, List<Integer> netIds, boolean wasMissing) {
    ClusterServer server = roster.others.get(origin);
    if (server != null) {
      server.tellEach(ClusterMessage.ARE_ALIVE, netIds, WireWriter::varint);
    } else if (origin == roster.id) {
      netIds.stream().filter(foreignIds::hasEnded).forEach(this::forget);
    } else if (origin != 0 && !connectionIds.isConnected(origin)) {
      // A client's actors end with it. One that is missing only once may be dialling.
      missingClients.add(origin);
      if (wasMissing) {
        netIds.forEach(this::forget);
      }
    }
  }

  private void forget(int netId) {
    ReferenceTarget target = targets.find(netId);
    if (target != null) {
      targets.noteDeath(target);
    }
  }
}
