package dev.statecast.internal.net;

import org.jspecify.annotations.Nullable;

/** Decides how many calls go into one frame, so that a burst stays within the receiver's limits. */
public final class FrameCapacity {
  /** For the time and the acknowledgement, which follow the calls. */
  static final int TRAILER_BYTES = 64;

  private @Nullable ClientPacer pacer;
  private int maxBytes;
  private boolean isLast;
  private int count;
  private long decodedBytes;

  /**
   * Starts on a peer's frame.
   *
   * @param movesMembers whether the frame may remove an actor, whose calls must not come after it
   * @param isLast whether the connection is about to close, so that no call can wait for the rate
   */
  public FrameCapacity start(Peer peer, boolean movesMembers, boolean isLast) {
    this.isLast = isLast;
    pacer = peer.session.pacer;
    maxBytes = peer.maxFrameBytes - TRAILER_BYTES;
    if (pacer != null && !movesMembers) {
      maxBytes = Math.min(maxBytes, pacer.bytesPerTick());
    }
    count = 0;
    decodedBytes = 0;
    return this;
  }

  /** Counts the call in if it fits. A frame with nothing else takes one of any size. */
  boolean takes(EncodedCall call, int frameBytes) {
    boolean isAlone = count == 0 && frameBytes <= TRAILER_BYTES;
    if (count == 0 && pacer != null) {
      isAlone |= (long) frameBytes + call.bytes.length <= pacer.maxFrameBytes - TRAILER_BYTES;
    }
    if (!isAlone && (long) frameBytes + call.bytes.length > maxBytes) {
      return false;
    } else if (pacer != null) {
      if (count >= pacer.callsPerFrame
          || (count > 0 && decodedBytes + call.decodedBytes > pacer.maxDecodedBytes)
          || !(isLast || pacer.affords(call, frameBytes, count == 0))) {
        return false;
      }
      pacer.spendOn(call);
    }
    count++;
    decodedBytes += call.decodedBytes;
    return true;
  }
}
