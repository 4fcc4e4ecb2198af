package dev.statecast.internal.encoding;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ClassTable;
import org.jspecify.annotations.Nullable;

/** Where the states of the frame that is being decoded go. */
public interface RowSink {
  /** What the handshake with the frame's sender has agreed on. */
  StateEncoding agreedEncoding();

  /** The replica that takes a state of this layer, or null if it is to be passed over. */
  @Nullable ActorRecord holderOf(ClassModel layer, int netId);

  /** Whether a table's rows from one on are all plain replicas that this frame has brought. */
  boolean areArriving(ClassTable table, int firstRow);

  void changed(ActorRecord record, ClassModel layer);

  /** A run to decode into. */
  DecodedRun spareRun();

  /** Takes over the spare run's changes to steady replicas, or returns false if it has no room. */
  boolean keepSpareRun();
}
