package dev.statecast.internal.world;

import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/** A call as it goes into a frame. All the queues that it waits in share this one copy. */
final class EncodedCall {
  /** This object, its array's header and its list. */
  static final int OVERHEAD_BYTES = 96;

  final byte[] bytes;

  /** Null unless it has values. */
  final @Nullable CallSource source;

  final boolean isAnswer;

  /** The NetIds of its actor and of the actors in its values. */
  final IntList named = new IntList();

  /** The heap that its values will take at the receiver. */
  final long decodedBytes;

  /** Whether it is not to be sent after all. */
  boolean isWithdrawn;

  private int holders;

  EncodedCall(Call call, @Nullable CallValues values, WireWriter scratch) {
    call.write(scratch);
    bytes = scratch.toByteArray();
    scratch.reset();
    source = values == null ? null : values.source;
    isAnswer = call.kind == Call.Kind.RESULT || call.kind == Call.Kind.FAILURE;
    decodedBytes = values == null ? 0 : values.heapBytes();
    if (call.netId != 0) {
      named.add(call.netId);
    }
    for (int i = 0; values != null && i < values.named.size(); i++) {
      named.add(values.named.get(i));
    }
  }

  boolean isReliable() {
    return source == null || source.reliable;
  }

  void retain(HeldMemory memory) {
    if (holders++ == 0) {
      memory.addShared(heapBytes());
    }
  }

  void release(HeldMemory memory) {
    if (--holders == 0) {
      memory.addShared(-heapBytes());
    }
  }

  private long heapBytes() {
    return OVERHEAD_BYTES + bytes.length + (long) named.size() * Integer.BYTES;
  }
}
