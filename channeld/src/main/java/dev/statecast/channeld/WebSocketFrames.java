package dev.statecast.channeld;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.MessageToMessageCodec;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.List;

/** Sends each packet as one WebSocket message, and passes incoming frames on as a byte stream. */
final class WebSocketFrames extends MessageToMessageCodec<WebSocketFrame, ByteBuf> {
  private static final int MAX_RESPONSE_BYTES = 8 << 10;

  static void install(ChannelPipeline pipeline, Address address) {
    String host = address.host() + ":" + address.port();
    WebSocketClientProtocolConfig config =
        WebSocketClientProtocolConfig.newBuilder()
            .webSocketUri("ws://" + host + "/")
            // Netty would take the host and an origin from the URI, which has no host if it has an
            // underscore.
            .customHeaders(new DefaultHttpHeaders().set(HttpHeaderNames.HOST, host))
            .generateOriginHeader(false)
            .maxFramePayloadLength(2 * PacketCodec.MAX_INCOMING_BYTES)
            .build();
    pipeline.addLast(
        new HttpClientCodec(),
        new HttpObjectAggregator(MAX_RESPONSE_BYTES),
        new WebSocketClientProtocolHandler(config),
        new WebSocketFrames());
  }

  @Override
  protected void encode(ChannelHandlerContext context, ByteBuf packet, List<Object> out) {
    out.add(new BinaryWebSocketFrame(packet.retain()));
  }

  @Override
  protected void decode(ChannelHandlerContext context, WebSocketFrame frame, List<Object> out) {
    out.add(frame.content().retain());
  }
}
