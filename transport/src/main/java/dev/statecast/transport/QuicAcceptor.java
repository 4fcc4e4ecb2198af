package dev.statecast.transport;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.DatagramChannel;
import java.security.cert.X509Certificate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Listens on {@code quic://}. Its links share its socket, which stays until the last has gone. */
// A close cannot fail in a way that matters here.
@SuppressWarnings("FutureReturnValueIgnored")
final class QuicAcceptor implements Acceptor {
  private final Network network;
  private final Backlog backlog;
  private final Port port;
  private final URI uri;

  /** On the event loop. */
  private int connections;

  QuicAcceptor(Network network, Endpoint endpoint, int maxMessageBytes) throws IOException {
    RenewingContext<QuicSslContext> tls =
        new RenewingContext<>(
            endpoint,
            own ->
                QuicSslContextBuilder.forServer(
                        own.key(), null, own.chain().toArray(new X509Certificate[0]))
                    .applicationProtocols(QuicSettings.ALPN)
                    .build());
    this.network = network;
    backlog = new Backlog(network, endpoint, maxMessageBytes);
    QuicServerCodecBuilder codec =
        QuicSettings.apply(new QuicServerCodecBuilder())
            .sslEngineProvider(connection -> tls.current().newEngine(connection.alloc()))
            .initialMaxStreamsBidirectional(1)
            .tokenHandler(new RetryTokens(backlog::hasRoom, System::nanoTime))
            .handler(
                new ChannelInitializer<QuicChannel>() {
                  @Override
                  protected void initChannel(QuicChannel connection) {
                    admit(connection);
                  }
                });
    DatagramChannel socket = DatagramChannel.open();
    ChannelFactory<Channel> factory = () -> new NioDatagramChannel(socket);
    Bootstrap bootstrap =
        QuicSettings.udp(network.loops())
            .channelFactory(factory)
            .handler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel udp) {
                    udp.pipeline().addLast(new InitialPackets(), codec.build());
                  }
                });
    port = Port.bind(bootstrap, socket, endpoint);
    uri = endpoint.uri(port.number());
  }

  @Override
  public URI uri() {
    return uri;
  }

  @Override
  public @Nullable Link poll() {
    return backlog.poll(() -> {});
  }

  @Override
  public void close() {
    if (!backlog.isClosed()) {
      backlog.close();
      // On the event loop, after the unpolled links have gone.
      Future<Boolean> idle = port.channel().eventLoop().submit(() -> connections == 0);
      if (idle.syncUninterruptibly().getNow()) {
        port.release().awaitUninterruptibly();
      }
      network.remove(this);
    }
  }

  private void admit(QuicChannel connection) {
    connections++;
    connection
        .closeFuture()
        .addListener(
            closed -> {
              connections--;
              if (connections == 0 && backlog.isClosed()) {
                // Later, so that the connection's last packet has left.
                connection.eventLoop().execute(port.channel()::close);
              }
            });
    backlog.reserve();
    InetSocketAddress peer =
        (InetSocketAddress) Objects.requireNonNull(connection.remoteSocketAddress());
    QuicConnection.accept(connection, backlog.add(connection, peer));
  }

  /**
   * Drops the first packets that must get no answer: short ones, whose answer to a forged sender
   * would be longer than they are, and all while answers pile up unsent.
   */
  private static final class InitialPackets extends ChannelInboundHandlerAdapter {
    private static final int MIN_BYTES = 1200;
    private static final int FORM_AND_TYPE_BITS = 0xb0;
    private static final int LONG_FORM_INITIAL = 0x80;

    @Override
    public void channelRead(ChannelHandlerContext context, Object input) {
      ByteBuf packet = ((DatagramPacket) input).content();
      boolean initial =
          packet.isReadable()
              && (packet.getByte(packet.readerIndex()) & FORM_AND_TYPE_BITS) == LONG_FORM_INITIAL;
      if (initial && (packet.readableBytes() < MIN_BYTES || !context.channel().isWritable())) {
        packet.release();
      } else {
        context.fireChannelRead(input);
      }
    }
  }
}
