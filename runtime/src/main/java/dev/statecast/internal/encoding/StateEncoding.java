package dev.statecast.internal.encoding;

import dev.statecast.internal.wire.WireReader;

/** A form in which a channel's states travel. Each world has its own instances. */
public abstract class StateEncoding {
  /** The field of a channel's update that holds the states. */
  public final int field;

  /** What a handshake calls it. Every world knows version 0. */
  public final int version;

  /** Its place in {@link Encodings#all}. */
  public final int index;

  /** Whether it has deltas, and runs of actors that can be written a column at a time. */
  public final boolean isColumnar;

  StateEncoding(int field, int version, boolean isColumnar) {
    this.field = field;
    this.version = version;
    index = version == 0 ? 0 : 1;
    this.isColumnar = isColumnar;
  }

  public abstract StateWriter newWriter();

  /** Reads the rest of a channel's update, and merges this encoding's states into the tables. */
  public abstract void read(WireReader update, RowSink rows);

  /** Stands for it in a set of encodings. */
  int bit() {
    return 1 << index;
  }
}
