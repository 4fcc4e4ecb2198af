package dev.statecast.transport;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.extensions.WebSocketExtension;
import java.net.ProtocolException;

/** One binary WebSocket message for each message. */
final class WebSocketFraming implements Framing {
  /** Frames without data never fill the inbox, so nothing else would slow a flood of them. */
  static final int MAX_IDLE_FRAMES_PER_SECOND = 100;

  private final Channel channel;
  private final Wire wire;
  private boolean deflate;
  private boolean pongPending;
  private int idleFrames;
  private long idleFramesSince = System.nanoTime();

  WebSocketFraming(Channel channel, Wire wire) {
    this.channel = channel;
    this.wire = wire;
  }

  /** Both sides have agreed on permessage-deflate. */
  void allowCompression() {
    deflate = true;
  }

  @Override
  public void read(Object input) throws ProtocolException {
    if (!(input instanceof WebSocketFrame frame)) {
      throw new ProtocolException("data came before the WebSocket upgrade was answered");
    }
    boolean first = frame instanceof BinaryWebSocketFrame;
    boolean compressed = first && deflate && frame.rsv() == WebSocketExtension.RSV1;
    if (frame.rsv() != 0 && !compressed) {
      throw new ProtocolException("a WebSocket frame uses an extension that was not agreed");
    }
    if (first || frame instanceof ContinuationWebSocketFrame) {
      if (!frame.isFinalFragment() && !frame.content().isReadable()) {
        countIdleFrame();
      }
      wire.decoder().decodeFragment(frame.content(), compressed, frame.isFinalFragment());
    } else if (frame instanceof TextWebSocketFrame) {
      throw new ProtocolException("a WebSocket message is text, and must be binary");
    } else if (frame instanceof CloseWebSocketFrame) {
      wire.end(wire.closedByPeer());
    } else {
      countIdleFrame();
      // One answer at a time, or a peer that pings and never reads would fill the memory.
      if (frame instanceof PingWebSocketFrame && !pongPending) {
        pongPending = true;
        channel
            .writeAndFlush(new PongWebSocketFrame(frame.content().retain()))
            .addListener(done -> pongPending = false);
      }
    }
  }

  @Override
  public Object first(ByteBuf piece, int length, boolean compressed) {
    return new BinaryWebSocketFrame(
        piece.readableBytes() == length, compressed ? WebSocketExtension.RSV1 : 0, piece);
  }

  @Override
  public Object next(ByteBuf piece, boolean last) {
    return new ContinuationWebSocketFrame(last, 0, piece);
  }

  @Override
  public Object end() {
    return new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE);
  }

  @Override
  public boolean allowsCompression() {
    return deflate;
  }

  private void countIdleFrame() throws ProtocolException {
    long now = System.nanoTime();
    if (now - idleFramesSince >= SECONDS.toNanos(1)) {
      idleFramesSince = now;
      idleFrames = 0;
    }
    if (++idleFrames > MAX_IDLE_FRAMES_PER_SECOND) {
      throw new ProtocolException(
          "more than " + MAX_IDLE_FRAMES_PER_SECOND + " WebSocket frames without data in a second");
    }
  }
}
