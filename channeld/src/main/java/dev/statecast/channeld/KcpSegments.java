package dev.statecast.channeld;

import io.jpower.kcp.netty.Kcp;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import java.net.PortUnreachableException;

/** The fields of KCP's segments that the library keeps to itself, and their way to the socket. */
final class KcpSegments {
  // Where each field of a header starts. The conversation's id is at 0.
  static final int COMMAND = 4;
  static final int WINDOW = 6;
  static final int TIME = 8;
  static final int NUMBER = 12;
  static final int UNA = 16;
  static final int LENGTH = 20;

  private KcpSegments() {}

  /**
   * A segment with the number 0.
   *
   * @param una how many segments have arrived in order
   */
  static ByteBuf create(int conversation, byte command, long una, byte[] data) {
    return Unpooled.buffer(Kcp.IKCP_OVERHEAD + data.length)
        .writeIntLE(conversation)
        .writeByte(command)
        .writeByte(0)
        .writeShortLE(Kcp.IKCP_WND_RCV)
        .writeIntLE(0)
        .writeIntLE(0)
        .writeIntLE((int) una)
        .writeIntLE(data.length)
        .writeBytes(data);
  }

  static boolean belongsTo(int conversation, ByteBuf datagram) {
    return startsAt(datagram, 0) && datagram.getIntLE(0) == conversation;
  }

  static boolean startsAt(ByteBuf datagram, int at) {
    return at + Kcp.IKCP_OVERHEAD <= datagram.writerIndex();
  }

  /** Where the next segment starts, in a datagram whose lengths are known to be right. */
  static int after(ByteBuf datagram, int at) {
    return at + Kcp.IKCP_OVERHEAD + datagram.getIntLE(at + LENGTH);
  }

  /** How many segments the datagram's sender has received in order. */
  static int una(ByteBuf datagram) {
    return datagram.getIntLE(UNA);
  }

  /** A datagram that cannot be sent counts as lost. Only a closed port is news. */
  static void send(ChannelHandlerContext context, ByteBuf datagram) {
    if (!context.channel().isWritable()) {
      datagram.release();
      return;
    }
    context
        .writeAndFlush(datagram)
        .addListener(
            done -> {
              if (done.cause() instanceof PortUnreachableException) {
                context.pipeline().fireExceptionCaught(done.cause());
              }
            });
  }
}
