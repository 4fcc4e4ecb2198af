package dev.statecast.channeld;

import dev.statecast.internal.wire.WireWriter;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A TCP, WebSocket or KCP connection. What is sent under the lock goes in as few packets. */
final class NettySocket extends SimpleChannelInboundHandler<byte[]> implements Socket {
  private static final int MAX_PACK_HEADER_BYTES = 32;

  private final Object lock;
  private final EventLoop loop;
  private final Address address;
  private final Listener listener;
  private final PacketCodec codec = new PacketCodec();
  private final WireWriter packet = new WireWriter();
  private final List<byte[]> packets = new ArrayList<>();
  private @Nullable Channel channel;
  private boolean closed;

  private NettySocket(Object lock, EventLoop loop, Address address, Listener listener) {
    this.lock = lock;
    this.loop = loop;
    this.address = address;
    this.listener = listener;
  }

  /** Its channel is in {@code open} until it has closed, which over KCP takes a goodbye. */
  static Socket open(
      Object lock, EventLoop loop, ChannelGroup open, Address address, Listener listener) {
    NettySocket socket = new NettySocket(lock, loop, address, listener);
    loop.execute(() -> open.add(socket.connect()));
    return socket;
  }

  @Override
  public void send(Pack pack) {
    if (packet.size() == 0) {
      loop.execute(this::write);
    } else if (packet.size() + pack.body().length + MAX_PACK_HEADER_BYTES
        > PacketCodec.MAX_OUTGOING_BYTES) {
      endPacket();
    }
    pack.addTo(packet);
  }

  @Override
  public void startCompressing() {
    codec.startCompressing();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody listens any more.
  public void close() {
    closed = true;
    loop.execute(
        () -> {
          if (channel != null) {
            channel.close();
          }
        });
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    if (address.carrier() != Address.Carrier.WEB_SOCKET) {
      tell(listener::opened);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
      tell(listener::opened);
    }
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, byte[] incoming) {
    tell(() -> listener.received(incoming));
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    tell(() -> listener.lost("the gateway closed the connection"));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    fail(failure);
  }

  private Channel connect() {
    Bootstrap bootstrap =
        address.isKcp()
            ? new Bootstrap().channel(NioDatagramChannel.class)
            : new Bootstrap()
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true);
    channel =
        bootstrap
            .group(loop)
            .handler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel fresh) {
                    switch (address.carrier()) {
                      case WEB_SOCKET -> WebSocketFrames.install(fresh.pipeline(), address);
                      case KCP -> KcpStream.install(fresh.pipeline());
                      case TCP -> {}
                    }
                    fresh.pipeline().addLast(codec, NettySocket.this);
                  }
                })
            .connect(address.host(), address.port())
            .addListener(
                done -> {
                  if (!done.isSuccess()) {
                    fail(done.cause());
                  }
                })
            .channel();
    return channel;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A void promise fails into exceptionCaught.
  private void write() {
    List<byte[]> ready;
    synchronized (lock) {
      endPacket();
      ready = List.copyOf(packets);
      packets.clear();
    }
    if (channel != null) {
      for (byte[] each : ready) {
        channel.write(each, channel.voidPromise());
      }
      channel.flush();
    }
  }

  private void endPacket() {
    packets.add(packet.toByteArray());
    packet.reset();
  }

  private void fail(Throwable failure) {
    Throwable cause =
        failure instanceof DecoderException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    tell(() -> listener.lost(cause.getMessage() == null ? cause.toString() : cause.getMessage()));
  }

  private void tell(Runnable news) {
    synchronized (lock) {
      if (!closed) {
        news.run();
      }
    }
  }
}
