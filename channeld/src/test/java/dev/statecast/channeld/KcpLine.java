package dev.statecast.channeld;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A raw peer's packets over the module's KCP, on a real socket. */
final class KcpLine implements RawPeer.Line {
  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final BlockingQueue<Object> packetsAndFailures = new LinkedBlockingQueue<>();
  private final Channel channel;

  /** The handlers include a {@link KcpStream}. */
  KcpLine(URI port, ChannelHandler... handlers) {
    channel =
        new Bootstrap()
            .group(loop)
            .channel(NioDatagramChannel.class)
            .handler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel fresh) {
                    fresh.pipeline().addLast(handlers).addLast(framing(), new Collector());
                  }
                })
            .connect(port.getHost(), port.getPort())
            .syncUninterruptibly()
            .channel();
  }

  /** Cuts a stream into the gateway's packets, with their headers. */
  private static ChannelHandler framing() {
    return new LengthFieldBasedFrameDecoder(1 << 17, 2, 2, 1, 0);
  }

  @Override
  public void write(byte[] packet) {
    channel.writeAndFlush(Unpooled.wrappedBuffer(packet)).syncUninterruptibly();
  }

  @Override
  public byte[] read() throws IOException {
    try {
      Object next = packetsAndFailures.poll(30, SECONDS);
      if (next instanceof byte[] packet) {
        return packet;
      }
      throw next instanceof Throwable failure
          ? new IOException(failure.getMessage(), failure)
          : new SocketTimeoutException();
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  @Override
  public void close() {
    if (channel.isOpen()) {
      channel.close().syncUninterruptibly();
      loop.shutdownGracefully(0, 1, SECONDS).syncUninterruptibly();
    }
  }

  private final class Collector extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf packet) {
      packetsAndFailures.add(ByteBufUtil.getBytes(packet));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      packetsAndFailures.add(failure);
    }
  }
}
