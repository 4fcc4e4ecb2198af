package dev.statecast.internal.identity;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/**
 * How far one copy of an actor has come. An old copy that is loaded may cross before it meets the
 * newer one, so what counts is how far each had come when they parted.
 *
 * @param loads how often it has been loaded
 * @param crossingsAtLoad its crossings in the save from which it was last loaded
 */
public record Revision(long loads, long crossingsAtLoad, long crossings) {
  static final Revision FIRST = new Revision(0, 0, 0);

  static Revision read(WireReader in) {
    return new Revision(in.varint64(), in.varint64(), in.varint64());
  }

  void write(WireWriter out) {
    out.varint64(loads);
    out.varint64(crossingsAtLoad);
    out.varint64(crossings);
  }

  Revision afterLoad() {
    return new Revision(loads + 1, crossings, crossings);
  }

  public Revision afterCrossings(int count) {
    return new Revision(loads, crossingsAtLoad, crossings + count);
  }

  /** Above 0 if this copy is the later one, and 0 if both come from one state. */
  int compareWith(Revision other) {
    return Long.compare(
        loads < other.loads ? crossings : crossingsAtLoad,
        other.loads < loads ? other.crossings : other.crossingsAtLoad);
  }
}
