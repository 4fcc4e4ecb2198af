package dev.statecast.channeld;

import dev.statecast.internal.wire.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageCodec;
import io.netty.handler.codec.compression.Snappy;
import java.util.List;

/** The gateway's framing: {@code CH}, a 16-bit length, the compression, and a {@code Packet}. */
final class PacketCodec extends ByteToMessageCodec<byte[]> {
  /** The most that the gateway puts in a packet, before compression. */
  static final int MAX_INCOMING_BYTES = 0xFFFF;

  /** Netty's Snappy encoder keeps positions in 15 bits. */
  static final int MAX_OUTGOING_BYTES = 32_000;

  static final int SNAPPY = 1;
  static final int HEADER_BYTES = 5;
  private static final int MAGIC = 'C' << 8 | 'H';

  private boolean compresses;

  /** The gateway answers in kind from then on. */
  void startCompressing() {
    compresses = true;
  }

  @Override
  protected void encode(ChannelHandlerContext context, byte[] packet, ByteBuf out) {
    int start = out.writerIndex();
    out.writeShort(MAGIC).writeShort(0).writeByte(compresses ? SNAPPY : 0);
    if (compresses) {
      new Snappy().encode(Unpooled.wrappedBuffer(packet), out, packet.length);
    } else {
      out.writeBytes(packet);
    }
    out.setShort(start + 2, out.writerIndex() - start - HEADER_BYTES);
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.readableBytes() < HEADER_BYTES) {
      return;
    }
    int start = in.readerIndex();
    int length = in.getUnsignedShort(start + 2);
    int compression = in.getUnsignedByte(start + 4);
    if (in.getUnsignedShort(start) != MAGIC || compression > SNAPPY) {
      in.skipBytes(in.readableBytes());
      throw new MalformedException("the peer is not a channeld gateway");
    } else if (in.readableBytes() >= HEADER_BYTES + length) {
      ByteBuf body = in.skipBytes(HEADER_BYTES).readSlice(length);
      out.add(compression == SNAPPY ? decompress(body) : ByteBufUtil.getBytes(body));
    }
  }

  private static byte[] decompress(ByteBuf body) {
    ByteBuf plain = Unpooled.buffer(0, MAX_INCOMING_BYTES);
    try {
      new Snappy().decode(body, plain);
    } catch (IndexOutOfBoundsException e) {
      throw new MalformedException("a packet unpacks to over " + MAX_INCOMING_BYTES + " bytes");
    }
    return ByteBufUtil.getBytes(plain);
  }
}
