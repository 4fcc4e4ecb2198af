package dev.statecast.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.ProtocolException;

/** Each message follows its length: 4 big-endian bytes, whose top bit marks compression. */
record LengthFraming(MessageDecoder decoder) implements Framing {
  static final int COMPRESSED = 1 << 31;

  @Override
  public void read(Object input) throws ProtocolException {
    decoder.decode((ByteBuf) input);
  }

  @Override
  public Object first(ByteBuf piece, int length, boolean compressed) {
    return piece.setInt(0, compressed ? length | COMPRESSED : length).readerIndex(0);
  }

  @Override
  public Object next(ByteBuf piece, boolean last) {
    return piece;
  }

  @Override
  public Object end() {
    return Unpooled.EMPTY_BUFFER;
  }

  @Override
  public boolean allowsCompression() {
    return true;
  }
}
