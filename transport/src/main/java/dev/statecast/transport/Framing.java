package dev.statecast.transport;

import io.netty.buffer.ByteBuf;
import java.net.ProtocolException;

/** How messages are told apart on a channel. On the event loop. */
interface Framing {
  /** The free bytes before the reader index of each message's first piece. */
  int HEADROOM_BYTES = Integer.BYTES;

  /** Takes what the channel has read, and leaves releasing it to the caller. */
  void read(Object input) throws ProtocolException;

  /** What to write for the first piece of a message that takes {@code length} bytes in all. */
  Object first(ByteBuf piece, int length, boolean compressed);

  /** What to write for each further piece. */
  Object next(ByteBuf piece, boolean last);

  /** What to write after the last message. */
  Object end();

  boolean allowsCompression();
}
