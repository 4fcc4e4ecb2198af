package dev.statecast.prediction.internal;

import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;

/** Lists of NetIds on the wire: each is its difference from the one before. */
public final class NetIdLists {
  /** How many actors one client may predict without owning them, and may steer. */
  public static final int MAX_ACTORS = 1024;

  private NetIdLists() {}

  /** Overwrites the list with its differences. */
  public static void write(WireWriter out, int field, IntList netIds) {
    for (int i = netIds.size() - 1; i > 0; i--) {
      netIds.set(i, netIds.get(i) - netIds.get(i - 1));
    }
    out.packedField(field, netIds);
  }

  /** Turns the differences that were read into NetIds. */
  public static void sum(IntList differences) {
    for (int i = 1; i < differences.size(); i++) {
      differences.set(i, differences.get(i) + differences.get(i - 1));
    }
  }
}
