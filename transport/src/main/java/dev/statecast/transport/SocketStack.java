package dev.statecast.transport;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** What lies between a TCP socket and a wire: TLS, a WebSocket, both or neither. */
final class SocketStack {
  /** Older versions let a peer ask for handshake after handshake on one connection. */
  private static final String TLS_VERSION = "TLSv1.3";

  private final Endpoint endpoint;
  private final @Nullable Function<ByteBufAllocator, SslHandler> tls;
  private final boolean dials;

  private SocketStack(
      Endpoint endpoint, @Nullable Function<ByteBufAllocator, SslHandler> tls, boolean dials) {
    this.endpoint = endpoint;
    this.tls = tls;
    this.dials = dials;
  }

  static SocketStack forServer(Endpoint endpoint) {
    return new SocketStack(
        endpoint, endpoint.scheme().isEncrypted() ? serverTls(endpoint) : null, false);
  }

  static Dial.Connector connector(
      Endpoint endpoint, List<X509Certificate> trusted, int handshakeMillis) throws IOException {
    SocketStack stack =
        new SocketStack(
            endpoint, endpoint.scheme().isEncrypted() ? clientTls(endpoint, trusted) : null, true);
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
    SslHandler encryption = tls == null ? null : encrypt(channel, tls.apply(channel.alloc()), wire);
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

  private static SslHandler encrypt(Channel channel, SslHandler handler, Wire wire) {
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

  private static Function<ByteBufAllocator, SslHandler> serverTls(Endpoint endpoint) {
    RenewingContext<SslContext> context =
        new RenewingContext<>(
            endpoint, own -> build(SslContextBuilder.forServer(own.key(), own.chain())));
    return allocator -> context.current().newHandler(allocator);
  }

  private static Function<ByteBufAllocator, SslHandler> clientTls(
      Endpoint endpoint, List<X509Certificate> trusted) throws IOException {
    ServerCheck check = ServerCheck.of(endpoint.bareHost(), trusted);
    SslContext context =
        build(
            SslContextBuilder.forClient()
                .trustManager(check.trustManager())
                .endpointIdentificationAlgorithm(check.identification()));
    return allocator -> context.newHandler(allocator, check.peerHost(), endpoint.port());
  }

  private static SslContext build(SslContextBuilder builder) throws SSLException {
    return builder.sslProvider(SslProvider.JDK).protocols(TLS_VERSION).build();
  }
}
