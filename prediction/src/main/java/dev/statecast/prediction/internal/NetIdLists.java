package dev.statecast.prediction.internal;

import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;

/** Lists of NetIds on the wire: each is its difference from the one before. */
public final class NetIdLists {
  /** How many actors one client may predict without owning them, and may steer. */
  public static final int MAX_ACTORS = 1024;

  private NetIdLists() {}

  public static void write(WireWriter out, int field, IntList netIds) {
    if (netIds.size() > 0) {
      int start = out.beginField(field);
      for (int i = 0; i < netIds.size(); i++) {
        out.varint(netIds.get(i) - (i == 0 ? 0 : netIds.get(i - 1)));
      }
      out.end(start);
    }
  }

  /** Turns the differences that were read into NetIds. */
  public static void sum(IntList differences) {
    for (int i = 1; i < differences.size(); i++) {
      differences.set(i, differences.get(i) + differences.get(i - 1));
    }
  }
}
