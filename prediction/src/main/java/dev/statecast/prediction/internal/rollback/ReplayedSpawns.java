package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.value.Handle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives an actor that a replay spawns the object that the game has been shown for it. That is the
 * one of its class which the same actor spawned, or the same holder took, in the step's last run.
 */
final class ReplayedSpawns implements ActorHook {
  /** The origin is the lineage of the holder or else the spawner; null for the world's rules. */
  private record Kind(@Nullable Object origin, Class<?> type) {}

  /** The actor whose step is running. */
  @Nullable ActorRecord spawner;

  final SwapHazards hazards;

  private final Members members;
  private final Actors actors;
  private final Map<ActorRecord, Member> spawners = new HashMap<>();

  /** For the steps that may be replayed, what their last run has spawned. */
  private final TreeMap<Long, Map<Kind, Deque<Member>>> byStep = new TreeMap<>();

  ReplayedSpawns(Members members, Actors actors) {
    this.members = members;
    this.actors = actors;
    hazards = new SwapHazards(members);
  }

  @Override
  public void spawned(ActorRecord actor) {
    Member origin = spawner == null ? null : members.find(spawner.actor);
    if (origin != null) {
      spawners.put(actor, origin);
    }
  }

  void forgetUpTo(long step) {
    while (!byStep.isEmpty() && byStep.firstKey() <= step) {
      byStep.pollFirstEntry();
    }
  }

  /**
   * Takes a step's spawns, once its changes are in the log. Returns whether it has replaced any.
   */
  boolean reuseObjects(List<ActorRecord> spawned) {
    if (spawned.isEmpty()) {
      hazards.endStep();
      return false;
    }
    Map<Kind, Deque<Member>> now = new HashMap<>();
    Map<Kind, Deque<Member>> before = byStep.put(members.log.step, now);
    Set<Handle> replaced = new HashSet<>();
    for (ActorRecord record : spawned) {
      Member member = members.find(record.actor);
      // One that was a member before is no new object, and has another id.
      if (member != null && member.record == record && isNew(member)) {
        Member holder = record.holder() == null ? null : members.find(record.holder().actor);
        Member origin = holder != null ? holder : spawners.get(record);
        Kind kind = new Kind(origin == null ? null : origin.lineage, record.actor().getClass());
        Member earlier =
            before == null || !before.containsKey(kind) ? null : before.get(kind).poll();
        if (earlier != null) {
          member.lineage = earlier.lineage;
          // A new holder's final field must keep its own component.
          boolean isHeldByNew = holder != null && isNew(holder) && !replaced.contains(holder);
          if (!isHeldByNew
              && members.find(earlier.actor) == null
              && hazards.allows(member, earlier.actor())) {
            members.replaceObject(member, earlier.actor());
            actors.detach(record);
            actors.attach(record, earlier.actor());
            replaced.add(member);
          }
        }
        now.computeIfAbsent(kind, same -> new ArrayDeque<>()).add(member);
      }
    }
    spawners.clear();
    hazards.endStep();
    if (!replaced.isEmpty()) {
      redirect(replaced);
    }
    return !replaced.isEmpty();
  }

  private boolean isNew(Member member) {
    return Integer.compareUnsigned(member.id(), members.log.lastIdBefore) > 0;
  }

  /** Only a value that this step has changed can hold one of its new objects. */
  private void redirect(Set<Handle> replaced) {
    StepChanges log = members.log;
    for (int i = 0; i < log.size(); i++) {
      if (!log.isPlace(i) && log.hasObjects(i)) {
        Column column = members.columns.get(log.column(i));
        if (column
            .layer()
            .kept
            .refersTo(log.row(i), column.field(), replaced::contains, members.context)) {
          column.layer().stale.mark(log.row(i), column.field());
        }
      }
    }
    members.context.isRedirected = replaced::contains;
    members.writeStale();
    members.context.isRedirected = null;
  }
}
