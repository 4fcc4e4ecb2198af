package dev.statecast.transport;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ServerChannel;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import org.jspecify.annotations.Nullable;

/** Listens for the schemes over TCP. Peers beyond the backlog wait in the operating system's. */
final class SocketAcceptor implements Acceptor {
  private final Network network;
  private final Backlog backlog;
  private final Port port;
  private final URI uri;
  private final Runnable resume;

  SocketAcceptor(Network network, Endpoint endpoint, int maxMessageBytes) throws IOException {
    SocketStack stack = SocketStack.forServer(endpoint);
    this.network = network;
    backlog = new Backlog(network, endpoint, maxMessageBytes);
    ServerSocketChannel socket = ServerSocketChannel.open();
    ChannelFactory<ServerChannel> factory = () -> new NioServerSocketChannel(socket);
    ServerBootstrap bootstrap =
        new ServerBootstrap()
            .group(network.loops())
            .channelFactory(factory)
            .option(
                ChannelOption.RECVBUF_ALLOCATOR,
                new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(1))
            .handler(
                new ChannelInboundHandlerAdapter() {
                  @Override
                  public void channelRead(ChannelHandlerContext context, Object accepted) {
                    backlog.reserve();
                    throttle(context.channel());
                    context.fireChannelRead(accepted);
                  }
                })
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    stack.install(channel, backlog.add(channel, channel.remoteAddress()));
                  }
                });
    port = Port.bind(bootstrap, socket, endpoint);
    uri = endpoint.uri(port.number());
    Channel listener = port.channel();
    resume = () -> listener.eventLoop().execute(() -> throttle(listener));
  }

  @Override
  public URI uri() {
    return uri;
  }

  @Override
  public @Nullable Link poll() {
    return backlog.poll(resume);
  }

  @Override
  public void close() {
    if (!backlog.isClosed()) {
      backlog.close();
      port.release().awaitUninterruptibly();
      network.remove(this);
    }
  }

  private void throttle(Channel listener) {
    listener.config().setAutoRead(backlog.hasRoom());
  }
}
