package dev.statecast.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionCloseEvent;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Joins a QUIC connection to a wire: its one stream, its datagrams and its end. */
// A write that fails shows as the end of the connection.
@SuppressWarnings("FutureReturnValueIgnored")
final class QuicConnection extends ChannelInboundHandlerAdapter {
  /** A stream does not exist for the server until something is sent on it. */
  private static final int OPENING_BYTE = 0;

  private final QuicChannel connection;
  private final Wire wire;
  private boolean hasStream;
  private @Nullable String failure;

  private QuicConnection(QuicChannel connection, Wire wire) {
    this.connection = connection;
    this.wire = wire;
  }

  /** Serves a connection that the wire has adopted, whose client will open the stream. */
  static void accept(QuicChannel connection, Wire wire) {
    new QuicConnection(connection, wire).install();
  }

  /** Serves a connection that the wire has adopted, and opens the stream. */
  static void dial(QuicChannel connection, Wire wire) {
    QuicConnection handler = new QuicConnection(connection, wire);
    handler.install();
    connection
        .createStream(QuicStreamType.BIDIRECTIONAL, null)
        .addListener(
            created -> {
              if (created.getNow() instanceof QuicStreamChannel stream) {
                stream.writeAndFlush(Unpooled.buffer(1).writeByte(OPENING_BYTE));
                handler.attach(stream);
              }
              wire.openIfSuccessful(created);
            });
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object input) {
    if (input instanceof ByteBuf datagram) {
      wire.datagrams().addIncoming(ByteBufUtil.getBytes(datagram));
      datagram.release();
    } else if (hasStream) {
      failSoon("the peer opened a second stream");
    } else {
      QuicStreamChannel stream = (QuicStreamChannel) input;
      stream.pipeline().addLast(new OpeningByte());
      attach(stream);
      // Registers the stream.
      context.fireChannelRead(stream);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof QuicDatagramExtensionEvent agreed) {
      wire.datagrams().allow(agreed.maxLength());
    } else if (event instanceof QuicConnectionCloseEvent close && close.isTlsError()) {
      failSoon(
          "the peer sent TLS alert " + QuicConnectionCloseEvent.extractTlsError(close.error()));
    } else if (event instanceof QuicConnectionCloseEvent) {
      // Netty would otherwise say nothing until QUIC's draining period is over.
      wire.onLoop(this::endWire);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // Netty also reports packets that it has merely dropped, which anybody can forge.
    if (cause instanceof SSLException) {
      failSoon(Failures.describe(cause));
    }
  }

  private void install() {
    connection.pipeline().addLast(this);
    connection.closeFuture().addListener(closed -> endWire());
  }

  private void attach(QuicStreamChannel stream) {
    hasStream = true;
    stream.config().setAllowHalfClosure(false);
    wire.attach(stream, new LengthFraming(wire.decoder()));
  }

  /** Not at once, because Netty is still using the native connection. */
  private void failSoon(String cause) {
    if (failure == null) {
      failure = cause;
      wire.onLoop(this::endWire);
    }
  }

  private void endWire() {
    if (failure != null) {
      wire.fail(failure);
    } else if (connection.isTimedOut()) {
      wire.fail("timed out");
    } else {
      wire.abort(wire.closedByPeer());
    }
  }

  private final class OpeningByte extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object input) {
      ByteBuf bytes = (ByteBuf) input;
      if (failure != null || bytes.readByte() != OPENING_BYTE) {
        bytes.release();
        failSoon("the stream does not start with a zero byte");
        return;
      }
      wire.open();
      context.fireChannelRead(bytes);
      context.pipeline().remove(this);
    }
  }
}
