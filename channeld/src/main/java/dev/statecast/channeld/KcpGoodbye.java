package dev.statecast.channeld;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.jpower.kcp.netty.Kcp;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;

/**
 * Ends a session in the gateway, and then closes the socket. KCP has no close, and the gateway
 * keeps a silent session for ever. But a new conversation from the same address replaces the old
 * one, and the gateway closes one that starts with a wrong header. So a single datagram leaves no
 * session behind, whatever came before it and however often it is repeated.
 */
final class KcpGoodbye extends SimpleChannelInboundHandler<DatagramPacket> {
  static final int MAX_TRIES = 5;

  /** An earlier datagram that it overtook would start a session again. */
  private static final long QUIET_MILLIS = 50;

  private static final long RETRY_MILLIS = 150;

  private final int conversation;
  private final ChannelPromise closed;
  private int tries;

  KcpGoodbye(int conversation, ChannelPromise closed) {
    this.conversation = conversation;
    this.closed = closed;
  }

  static ByteBuf datagram(int conversation) {
    byte[] wrongHeader = new byte[PacketCodec.HEADER_BYTES];
    return KcpSegments.create(conversation, Kcp.IKCP_CMD_PUSH, 0, wrongHeader);
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    var timer =
        context
            .executor()
            .scheduleWithFixedDelay(() -> say(context), QUIET_MILLIS, RETRY_MILLIS, MILLISECONDS);
    context.channel().closeFuture().addListener(done -> timer.cancel(false));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, DatagramPacket answer) {
    if (KcpSegments.belongsTo(conversation, answer.content())) {
      finish(context);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    finish(context);
  }

  private void say(ChannelHandlerContext context) {
    if (tries++ < MAX_TRIES) {
      KcpSegments.send(context, datagram(conversation));
    } else {
      finish(context);
    }
  }

  private void finish(ChannelHandlerContext context) {
    context.close().addListener(done -> closed.trySuccess());
  }
}
