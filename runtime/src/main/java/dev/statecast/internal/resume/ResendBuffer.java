package dev.statecast.internal.resume;

import dev.statecast.internal.net.Session;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** The frames that a peer has not acknowledged, kept to be sent again on a new link. */
final class ResendBuffer {
  /** For each frame: its tick, its length and its bytes. */
  private final WireWriter frames = new WireWriter();

  private final WireReader in = new WireReader();

  int size() {
    return frames.size();
  }

  void add(long tick, WireWriter frame) {
    frames.varint64(tick);
    frames.varint(frame.size());
    frames.raw(frame.array(), 0, frame.size());
  }

  void dropUpTo(long tick) {
    in.wrap(frames.array(), 0, frames.size());
    int dropped = 0;
    while (in.hasMore() && in.varint64() <= tick) {
      in.leave(in.enter());
      dropped = in.position();
    }
    if (dropped == frames.size()) {
      frames.reset();
    } else if (dropped > 0) {
      System.arraycopy(frames.array(), dropped, frames.array(), 0, frames.size() - dropped);
      frames.truncate(frames.size() - dropped);
    }
  }

  void sendAgain(Session session) {
    in.wrap(frames.array(), 0, frames.size());
    while (in.hasMore()) {
      in.varint64();
      int outer = in.enter();
      session.send(frames.array(), in.position(), in.remaining());
      in.leave(outer);
    }
  }
}
