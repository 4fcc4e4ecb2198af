package dev.statecast.transport;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import io.netty.handler.codec.http.websocketx.extensions.WebSocketExtensionData;
import io.netty.handler.codec.http.websocketx.extensions.WebSocketExtensionUtil;
import java.util.Map;
import java.util.stream.Stream;

/** Either side of the HTTP exchange that opens a WebSocket. */
// A write that fails shows as the end of the input.
@SuppressWarnings("FutureReturnValueIgnored")
abstract class WebSocketUpgrade extends SimpleChannelInboundHandler<HttpObject> {
  static final int MAX_LINE_BYTES = 4096;
  static final int MAX_HEADER_BYTES = 8192;

  private static final String DEFLATE = "permessage-deflate";

  /** Each message is compressed alone, so that a link keeps no dictionary. */
  private static final String DEFLATE_TERMS =
      DEFLATE + "; server_no_context_takeover; client_no_context_takeover";

  final Wire wire;
  final WebSocketFraming framing;
  private boolean heard;

  private WebSocketUpgrade(Channel channel, Wire wire) {
    this.wire = wire;
    framing = new WebSocketFraming(channel, wire);
  }

  /** Waits for a request, and opens the wire once it is answered. */
  static void accept(Channel channel, Wire wire, Endpoint endpoint) {
    Server server = new Server(channel, wire, endpoint);
    channel.pipeline().addLast(new HttpServerCodec(httpLimits()), server);
    wire.attach(channel, server.framing);
  }

  /** Sends a request, and opens the wire once it is answered. */
  static void request(Channel channel, Wire wire, Endpoint endpoint) {
    Client client = new Client(channel, wire, endpoint);
    channel.pipeline().addLast(new HttpClientCodec(httpLimits(), false, false), client);
    wire.attach(channel, client.framing);
    client.handshaker.handshake(channel);
  }

  /** Handles the head of the peer's one HTTP message. */
  abstract void hear(Channel channel, HttpMessage head);

  @Override
  protected final void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (!heard && message instanceof HttpMessage head) {
      heard = true;
      hear(context.channel(), head);
    }
  }

  private static HttpDecoderConfig httpLimits() {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(MAX_LINE_BYTES)
        .setMaxHeaderSize(MAX_HEADER_BYTES);
  }

  private static Stream<Map<String, String>> deflateTerms(HttpMessage head) {
    return head.headers().getAll(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS).stream()
        .flatMap(header -> WebSocketExtensionUtil.extractExtensions(header).stream())
        .filter(extension -> extension.name().equals(DEFLATE))
        .map(WebSocketExtensionData::parameters);
  }

  private static final class Server extends WebSocketUpgrade {
    private static final String VERSION = WebSocketVersion.V13.toHttpHeaderValue();

    private final Endpoint endpoint;

    Server(Channel channel, Wire wire, Endpoint endpoint) {
      super(channel, wire);
      this.endpoint = endpoint;
    }

    @Override
    void hear(Channel channel, HttpMessage head) {
      if (head.decoderResult().isFailure()) {
        refuse(
            channel,
            HttpResponseStatus.BAD_REQUEST,
            "a malformed HTTP request, or one over "
                + MAX_LINE_BYTES
                + " bytes in its first line or "
                + MAX_HEADER_BYTES
                + " in its headers");
      } else if (!VERSION.equals(head.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
        refuse(channel, HttpResponseStatus.UPGRADE_REQUIRED, "not a request for a WebSocket");
      } else {
        try {
          upgrade(channel, (HttpRequest) head);
        } catch (WebSocketHandshakeException e) {
          refuse(channel, HttpResponseStatus.BAD_REQUEST, Failures.describe(e));
        }
      }
    }

    private void upgrade(Channel channel, HttpRequest head) {
      HttpHeaders answer = new DefaultHttpHeaders();
      // The JDK's deflater cannot narrow its window.
      if (endpoint.compresses()
          && deflateTerms(head).anyMatch(terms -> !terms.containsKey("server_max_window_bits"))) {
        answer.set(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS, DEFLATE_TERMS);
        framing.allowCompression();
      }
      FullHttpRequest request =
          new DefaultFullHttpRequest(
              head.protocolVersion(),
              head.method(),
              head.uri(),
              Unpooled.EMPTY_BUFFER,
              head.headers(),
              EmptyHttpHeaders.INSTANCE);
      WebSocketServerHandshaker handshaker =
          new WebSocketServerHandshaker13(endpoint.toString(), null, true, Integer.MAX_VALUE) {
            @Override
            protected WebSocketFrameDecoder newWebsocketDecoder() {
              return new BoundedFrameDecoder(wire.decoder(), true);
            }
          };
      handshaker
          .handshake(channel, request, answer, channel.newPromise())
          .addListener(wire::openIfSuccessful);
    }

    private void refuse(Channel channel, HttpResponseStatus status, String cause) {
      FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status);
      response
          .headers()
          .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION)
          .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
          .setInt(HttpHeaderNames.CONTENT_LENGTH, 0);
      channel.writeAndFlush(response);
      wire.fail(cause);
    }
  }

  private static final class Client extends WebSocketUpgrade {
    final WebSocketClientHandshaker handshaker;

    Client(Channel channel, Wire wire, Endpoint endpoint) {
      super(channel, wire);
      // Netty would take the first two from the URI, which has no host if it has an underscore.
      String host = endpoint.hostHeader();
      HttpHeaders offer =
          new DefaultHttpHeaders()
              .set(HttpHeaderNames.HOST, host)
              .set(
                  HttpHeaderNames.ORIGIN,
                  (endpoint.scheme().isEncrypted() ? "https://" : "http://") + host)
              .set(HttpHeaderNames.SEC_WEBSOCKET_EXTENSIONS, DEFLATE_TERMS);
      handshaker =
          new WebSocketClientHandshaker13(
              endpoint.uri(endpoint.port()),
              WebSocketVersion.V13,
              null,
              true,
              offer,
              Integer.MAX_VALUE) {
            @Override
            protected WebSocketFrameDecoder newWebsocketDecoder() {
              return new BoundedFrameDecoder(wire.decoder(), false);
            }
          };
    }

    @Override
    void hear(Channel channel, HttpMessage head) {
      if (head.decoderResult().isFailure()) {
        wire.fail("the answer is not HTTP");
        return;
      }
      handshaker.finishHandshake(
          channel,
          new DefaultFullHttpResponse(
              head.protocolVersion(),
              ((HttpResponse) head).status(),
              Unpooled.EMPTY_BUFFER,
              head.headers(),
              EmptyHttpHeaders.INSTANCE));
      if (deflateTerms(head).findAny().isPresent()) {
        framing.allowCompression();
      }
      wire.open();
    }
  }
}
