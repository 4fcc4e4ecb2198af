package dev.statecast.transport;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** What lies between a TCP socket and a wire: TLS, a WebSocket, both or neither. */
final class SocketStack {
  /** Older versions let a peer ask for handshake after handshake on one connection. */
  private static final String TLS_VERSION = "TLSv1.3";

  private final Endpoint endpoint;
  private final @Nullable SslContext tls;
  private final boolean dials;

  private SocketStack(Endpoint endpoint, @Nullable SslContext tls, boolean dials) {
    this.endpoint = endpoint;
    this.tls = tls;
    this.dials = dials;
  }

  static SocketStack forServer(Endpoint endpoint) {
    SslContext tls =
        endpoint.scheme().isEncrypted()
            ? Certificates.forServer(
                endpoint, (chain, key) -> build(SslContextBuilder.forServer(chain, key)))
            : null;
    return new SocketStack(endpoint, tls, false);
  }

  static Dial.Connector connector(
      Endpoint endpoint, List<X509Certificate> trusted, int handshakeMillis) throws SSLException {
    SocketStack stack =
        new SocketStack(
            endpoint, endpoint.scheme().isEncrypted() ? clientContext(trusted) : null, true);
    return (loop, address, wire) -> {
      ChannelFuture attempt =
          new Bootstrap()
              .group(loop)
              .channel(NioSocketChannel.class)
              .option(ChannelOption.TCP_NODELAY, true)
              .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, handshakeMillis)
              .handler(new ChannelInboundHandlerAdapter())
              .connect(address);
      return attempt.addListener(
          done -> {
            if (done.isSuccess()) {
              wire.adopt(attempt.channel(), handshakeMillis);
              stack.install(attempt.channel(), wire);
            }
          });
    };
  }

  void install(Channel channel, Wire wire) {
    if (wire.finished().isDone()) {
      return;
    }
    SslHandler encryption = tls == null ? null : encrypt(channel, tls, wire);
    if (!endpoint.scheme().isWebSocket()) {
      wire.attach(channel, new LengthFraming(wire.decoder()));
      if (encryption == null) {
        wire.open();
      } else {
        encryption.handshakeFuture().addListener(wire::openIfSuccessful);
      }
    } else if (dials) {
      WebSocketUpgrade.request(channel, wire, endpoint);
    } else {
      WebSocketUpgrade.accept(channel, wire, endpoint);
    }
  }

  private SslHandler encrypt(Channel channel, SslContext context, Wire wire) {
    SslHandler handler =
        dials
            ? context.newHandler(channel.alloc(), endpoint.bareHost(), endpoint.port())
            : context.newHandler(channel.alloc());
    // The wire has the deadlines, and closes a channel only when it has stopped waiting.
    handler.setHandshakeTimeoutMillis(0);
    handler.setCloseNotifyFlushTimeoutMillis(1);
    handler
        .handshakeFuture()
        .addListener(
            done -> {
              if (!done.isSuccess()) {
                wire.fail(Failures.describe(done.cause()));
              }
            });
    channel.pipeline().addLast(handler);
    return handler;
  }

  private static SslContext clientContext(List<X509Certificate> trusted) throws SSLException {
    SslContextBuilder builder =
        SslContextBuilder.forClient().endpointIdentificationAlgorithm(Certificates.HOST_NAME_CHECK);
    return build(trusted.isEmpty() ? builder : builder.trustManager(trusted));
  }

  private static SslContext build(SslContextBuilder builder) throws SSLException {
    return builder.sslProvider(SslProvider.JDK).protocols(TLS_VERSION).build();
  }
}
