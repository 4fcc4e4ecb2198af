package dev.statecast.internal.value;

import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/**
 * Protobuf may give a message field in several parts, which mean what they would concatenated.
 * Applying the parts one by one would not do: a list's size may be in one and its values in
 * another. No Statecast writer splits a message, so joining is free to copy.
 */
public final class SplitMessages {
  private SplitMessages() {}

  /**
   * Joins the values with a tag, from {@code start} to the end of the current message.
   *
   * @return a reader before the length of the joined value
   */
  public static WireReader join(WireReader in, int start, int tag, Context context) {
    IntList parts = new IntList();
    in.seek(start);
    while (in.hasMore()) {
      int next = in.tag();
      if (next == tag) {
        parts.add(in.position());
      }
      in.skip(next);
    }
    return join(in, parts, context);
  }

  /** Joins the length-delimited values at these positions. */
  static WireReader join(WireReader in, IntList parts, Context context) {
    WireWriter joined = new WireWriter();
    int start = joined.begin();
    for (int i = 0; i < parts.size(); i++) {
      in.seek(parts.get(i));
      // Each level of a nested value may be split, and so be copied again.
      context.heap.charge(2L * in.peekLength(), "a message in several parts");
      in.copyMessageTo(joined);
    }
    joined.end(start);
    return new WireReader().wrap(joined.array(), 0, joined.size());
  }
}
