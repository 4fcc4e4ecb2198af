package dev.statecast.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import java.net.ProtocolException;
import java.util.List;

/**
 * Netty's decoder gathers a whole frame under a limit that is fixed at the upgrade. This one
 * gathers no more than the link's limit of the moment.
 */
final class BoundedFrameDecoder extends WebSocket13FrameDecoder {
  /** A control frame may have this much, whatever the limit on messages. */
  private static final int MAX_CONTROL_BYTES = 125;

  private final MessageDecoder messages;
  private boolean failed;

  BoundedFrameDecoder(MessageDecoder messages, boolean expectMasks) {
    super(
        WebSocketDecoderConfig.newBuilder()
            .expectMaskedFrames(expectMasks)
            .allowExtensions(true)
            .maxFramePayloadLength(Integer.MAX_VALUE)
            .closeOnProtocolViolation(false)
            .build());
    this.messages = messages;
    // Else a steady stream grows the buffer to sixteen reads.
    setDiscardAfterReads(1);
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws Exception {
    if (failed) {
      in.skipBytes(in.readableBytes());
      return;
    }
    try {
      super.decode(context, in, out);
      // With no frame out, all that is left belongs to the one that is still arriving.
      if (out.isEmpty() && in.readableBytes() > MAX_CONTROL_BYTES) {
        messages.checkLength(in.readableBytes(), false);
      }
    } catch (ProtocolException | CorruptedWebSocketFrameException e) {
      failed = true;
      in.skipBytes(in.readableBytes());
      throw e;
    } finally {
      messages.noteGathered(in.isReadable() ? in.capacity() : 0);
    }
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    messages.noteGathered(0);
  }
}
