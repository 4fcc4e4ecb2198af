package dev.statecast.internal.state;

import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.util.IntPages;

/**
 * The replicas of one class from one peer to which nothing is happening but new values. Their rows
 * are found, and their plain properties written, with no visit to their records. It is only a
 * shortcut: {@link Actors#queue} takes a replica out, and the stamps then say what it is owed.
 */
public final class SteadyReplicas {
  public final ClassTable table;

  /** The peer that they come from. */
  public final Remote upstream;

  /** By NetId. */
  public final IntPages rows = new IntPages();

  private SteadyReplicas(ClassTable table, Remote upstream) {
    this.upstream = upstream;
    this.table = table;
  }

  /** Takes in a replica whose object has just been brought up to date, if it qualifies. */
  public static void settle(ActorRecord record, Replica replica) {
    if (qualifies(record, replica)) {
      IntMap<SteadyReplicas> byClass = replica.upstream.steadyReplicas;
      SteadyReplicas steady = byClass.get(record.model().index);
      if (steady == null) {
        steady = new SteadyReplicas(record.table, replica.upstream);
        byClass.add(record.model().index, steady);
      }
      steady.rows.put(record.netId, record.row);
      replica.steadyIn = steady;
    }
  }

  static void unsettle(ActorRecord record, Replica replica, int appliedStamp) {
    if (replica.steadyIn != null) {
      replica.steadyIn.rows.remove(record.netId);
      replica.steadyIn = null;
      replica.appliedStamp = appliedStamp;
    }
  }

  /** Whether its changes need only be written. A relay or a change of authority needs more. */
  private static boolean qualifies(ActorRecord record, Replica replica) {
    boolean isLive = record.stage == ActorRecord.Stage.LIVE && record.actor != null;
    boolean changesHands = record.replica != replica || record.isDelegated || replica.isInTransit;
    return isLive && !changesHands && !replica.isAhead && !replica.isHidden && record.slots == null;
  }
}
