package dev.statecast.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.util.List;

/** Dials {@code quic://}, from a UDP socket for each link. */
// A close cannot fail in a way that matters here.
@SuppressWarnings("FutureReturnValueIgnored")
final class QuicConnector implements Dial.Connector {
  private final Endpoint endpoint;
  private final int handshakeMillis;
  private final ServerCheck check;
  private final QuicSslContext tls;

  QuicConnector(Endpoint endpoint, List<X509Certificate> trusted, int handshakeMillis)
      throws IOException {
    this.endpoint = endpoint;
    this.handshakeMillis = handshakeMillis;
    check = ServerCheck.of(endpoint.bareHost(), trusted);
    tls =
        QuicSslContextBuilder.forClient()
            .applicationProtocols(QuicSettings.ALPN)
            .trustManager(check.trustManager())
            .endpointIdentificationAlgorithm(check.identification())
            .build();
  }

  @Override
  public Future<?> connect(EventLoop loop, InetSocketAddress address, Wire wire) {
    Promise<QuicChannel> connected = loop.newPromise();
    ChannelFuture socket =
        QuicSettings.udp(loop)
            .channel(NioDatagramChannel.class)
            .handler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel udp) {
                    udp.pipeline().addLast(codec(), new EarlyFailure(connected));
                  }
                })
            .connect(address);
    socket.addListener(
        done -> {
          if (done.isSuccess()) {
            handshake(socket.channel(), address, connected, wire);
          } else {
            connected.tryFailure(done.cause());
          }
        });
    return connected;
  }

  private ChannelHandler codec() {
    return QuicSettings.apply(new QuicClientCodecBuilder())
        .sslEngineProvider(
            channel -> tls.newEngine(channel.alloc(), check.peerHost(), endpoint.port()))
        .build();
  }

  private void handshake(
      Channel udp, InetSocketAddress address, Promise<QuicChannel> connected, Wire wire) {
    QuicChannel.newBootstrap(udp)
        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, handshakeMillis)
        .handler(
            new ChannelInitializer<QuicChannel>() {
              @Override
              protected void initChannel(QuicChannel connection) {
                // Each close is a later task, so that the packet which says why has left.
                connection.closeFuture().addListener(closed -> wire.onLoop(udp::close));
                connected.addListener(
                    done -> {
                      if (done.isSuccess()) {
                        wire.adopt(connection, handshakeMillis);
                        QuicConnection.dial(connection, wire);
                      } else {
                        wire.onLoop(connection::close);
                      }
                    });
              }
            })
        .remoteAddress(address)
        .connect()
        .addListener(
            done -> {
              if (done.getNow() instanceof QuicChannel connection) {
                connected.trySuccess(connection);
              } else if (done.cause() instanceof ConnectTimeoutException) {
                connected.tryFailure(new IOException("not finished in " + handshakeMillis + " ms"));
              } else {
                connected.tryFailure(done.cause());
              }
            });
  }

  /** Fails a dial, as "port unreachable" does. Anybody can forge that, so it ends no open link. */
  private static final class EarlyFailure extends ChannelInboundHandlerAdapter {
    private final Promise<?> connected;

    EarlyFailure(Promise<?> connected) {
      this.connected = connected;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      connected.tryFailure(cause);
    }
  }
}
