package dev.statecast.internal.world;

import org.jspecify.annotations.Nullable;

/** Decides how many calls go into one frame, so that a burst stays within the receiver's limits. */
final class FrameRoom {
  /** For the time and the acknowledgement, which follow the calls. */
  static final int TRAILER_BYTES = 64;

  private @Nullable Pace pace;
  private int maxBytes;
  private boolean isLast;
  private int count;
  private long decodedBytes;

  /**
   * @param movesMembers whether the frame may remove an actor, whose calls must not come after it
   * @param isLast whether the connection is about to close, so that no call can wait for the rate
   */
  FrameRoom start(Peer peer, boolean movesMembers, boolean isLast) {
    this.isLast = isLast;
    pace = peer.session.pace;
    maxBytes = peer.maxFrameBytes - TRAILER_BYTES;
    if (pace != null && !movesMembers) {
      maxBytes = Math.min(maxBytes, pace.bytesPerTick());
    }
    count = 0;
    decodedBytes = 0;
    return this;
  }

  /** Counts the call in if it fits. A frame with nothing else takes one of any size. */
  boolean takes(EncodedCall call, int frameBytes) {
    boolean isAlone = count == 0 && frameBytes <= TRAILER_BYTES;
    if (count == 0 && pace != null) {
      isAlone |= (long) frameBytes + call.bytes.length <= pace.maxFrameBytes - TRAILER_BYTES;
    }
    if (!isAlone && (long) frameBytes + call.bytes.length > maxBytes) {
      return false;
    } else if (pace != null) {
      if (count >= pace.callsPerFrame
          || (count > 0 && decodedBytes + call.decodedBytes > pace.maxDecodedBytes)
          || !(isLast || pace.affords(call, frameBytes, count == 0))) {
        return false;
      }
      pace.spendOn(call);
    }
    count++;
    decodedBytes += call.decodedBytes;
    return true;
  }
}
