package dev.statecast.internal.net;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** Adds fields of its own to frames, and reads them. They may be lost, as a frame's values may. */
public interface FrameHook {
  /** The frame of a tick has its updates. If it is empty and stays so, it is not sent. */
  void write(Peer to, long tick, WireWriter frame, boolean isEmpty);

  /**
   * Sees each message field that the core does not know, with the reader inside it, once the rest
   * of the frame has been decoded. Throws {@link MalformedException} if it is bad.
   */
  void read(Peer from, int field, WireReader in);
}
