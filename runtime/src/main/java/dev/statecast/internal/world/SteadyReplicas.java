package dev.statecast.internal.world;

import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.util.IntPages;

/**
 * The replicas of one class from one peer to which nothing is happening but new values. Their rows
 * are found, and their plain properties written, with no visit to their entries. It is only a
 * shortcut: {@link Actors#queue} takes a replica out, and the stamps then say what it is owed.
 */
final class SteadyReplicas {
  final ClassTable table;

  /** By NetId. */
  final IntPages rows = new IntPages();

  private SteadyReplicas(ClassTable table) {
    this.table = table;
  }

  /** Takes in a replica whose object has just been brought up to date, if it qualifies. */
  static void settle(Entry entry, Replica replica) {
    if (replica.upstream.encoding == Encoding.PACKED && qualifies(entry, replica)) {
      IntMap<SteadyReplicas> byClass = replica.upstream.steadyReplicas;
      SteadyReplicas steady = byClass.get(entry.model().index);
      if (steady == null) {
        steady = new SteadyReplicas(entry.table);
        byClass.add(entry.model().index, steady);
      }
      steady.rows.put(entry.netId, entry.row);
      replica.steadyIn = steady;
    }
  }

  static void unsettle(Entry entry, Replica replica, int appliedStamp) {
    if (replica.steadyIn != null) {
      replica.steadyIn.rows.remove(entry.netId);
      replica.steadyIn = null;
      replica.appliedStamp = appliedStamp;
    }
  }

  /** Whether nothing follows from its changes, as it does on a relay or in a handover. */
  private static boolean qualifies(Entry entry, Replica replica) {
    return entry.replica == replica
        && entry.stage == Entry.Stage.LIVE
        && entry.actor != null
        && entry.seats == null
        && !entry.lent
        && !Journey.isUnderway(entry);
  }
}
