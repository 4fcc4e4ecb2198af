package dev.statecast.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.ProtocolException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The event loop's half of a link, and the last handler of the channel that carries its messages. A
 * scheme calls {@link #adopt}, {@link #attach} and {@link #open}, in that order.
 *
 * <p>Closing a socket that has unread input resets it, and a reset can destroy what the peer has
 * not read yet. So a link that ends sends what is queued, shuts only its output, and reads and
 * drops input until the peer closes too.
 */
// A write or a close that fails shows as the end of the input, so their futures tell nothing new.
@SuppressWarnings("FutureReturnValueIgnored")
final class Wire extends ChannelInboundHandlerAdapter {
  /** How long an ended link may take to deliver what is queued. */
  static final long LINGER_MILLIS = 2_000;

  private record Carrier(Channel channel, Framing framing) {}

  private final EventLoop loop;
  private final MessageDecoder decoder;
  private final Inbox inbox;
  private final Outbox outbox;
  private final Datagrams datagrams;
  private final String failureToOpen;
  private final Promise<?> finished;
  private final AtomicReference<@Nullable String> endReason = new AtomicReference<>();
  private @Nullable Channel connection;
  private @Nullable Carrier carrier;
  private @Nullable Future<?> handshakeDeadline;
  private boolean open;
  private boolean lingering;

  /**
   * @param failureToOpen starts the reason of a link that ends before it opens
   */
  Wire(
      EventLoop loop,
      MessageDecoder decoder,
      Inbox inbox,
      Outbox outbox,
      Datagrams datagrams,
      String failureToOpen) {
    this.loop = loop;
    this.decoder = decoder;
    this.inbox = inbox;
    this.outbox = outbox;
    this.datagrams = datagrams;
    this.failureToOpen = failureToOpen;
    finished = loop.newPromise();
  }

  MessageDecoder decoder() {
    return decoder;
  }

  Datagrams datagrams() {
    return datagrams;
  }

  /** Runs a task on the event loop. For any thread. */
  void onLoop(Runnable task) {
    try {
      loop.execute(task);
    } catch (RejectedExecutionException e) {
      endReason.compareAndSet(null, "the transport is closed");
    }
  }

  /** For any thread. */
  @Nullable String endReason() {
    return endReason.get();
  }

  /** Completes when the socket has gone. For any thread. */
  Future<?> finished() {
    return finished;
  }

  /** Ends the link, delivering what is queued. For any thread. */
  void end(String reason) {
    if (endReason.compareAndSet(null, reason)) {
      onLoop(this::linger);
    }
  }

  /** Ends the link, and drops all that it holds. For any thread. */
  void evict(String reason) {
    endReason.compareAndSet(null, reason);
    onLoop(
        () -> {
          abort(reason);
          inbox.discard();
        });
  }

  /** Ends the link now. */
  void abort(String reason) {
    endReason.compareAndSet(null, reason);
    decoder.discard();
    outbox.discard();
    stopHandshakeDeadline();
    if (finished.trySuccess(null) && connection != null) {
      connection.close();
    }
  }

  /** Ends the link now, because of a fault in the network or the handshake. */
  void fail(String cause) {
    abort((open ? "connection lost" + decoder.describeUnfinished() : failureToOpen) + ": " + cause);
  }

  /** The reason to give when the peer's messages stop here. */
  String closedByPeer() {
    return (open ? "" : failureToOpen + ": ") + "closed by the peer" + decoder.describeUnfinished();
  }

  /** Takes charge of a socket or a QUIC connection, which must open in the given time. */
  void adopt(Channel connected, int handshakeMillis) {
    connection = connected;
    if (finished.isDone()) {
      connected.close();
      return;
    }
    handshakeDeadline =
        loop.schedule(
            () -> fail("not finished in " + handshakeMillis + " ms"),
            handshakeMillis,
            MILLISECONDS);
  }

  /** Starts to read messages from a channel. */
  void attach(Channel channel, Framing framing) {
    carrier = new Carrier(channel, framing);
    // A failed write must not close the channel: the peer's last messages may still be unread.
    channel.config().setAutoClose(false);
    channel.pipeline().addLast(this);
  }

  /** Starts to write messages, now that the handshakes are over. */
  void open() {
    open = true;
    stopHandshakeDeadline();
    if (lingering) {
      finishOutput();
    } else {
      flush();
    }
  }

  void openIfSuccessful(Future<?> handshake) {
    if (handshake.isSuccess()) {
      open();
    } else {
      fail(Failures.describe(handshake.cause()));
    }
  }

  void flush() {
    if (open && carrier != null) {
      outbox.writeTo(carrier.channel(), carrier.framing());
    }
  }

  void flushDatagrams() {
    List<byte[]> waiting = datagrams.removeOutgoing();
    if (connection != null) {
      for (byte[] datagram : waiting) {
        connection.write(Unpooled.wrappedBuffer(datagram));
      }
      connection.flush();
    }
  }

  void resumeReading() {
    if (carrier != null) {
      carrier.channel().config().setAutoRead(true);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object input) {
    try {
      if (endReason() == null && carrier != null) {
        carrier.framing().read(input);
        if (inbox.shouldPause()) {
          context.channel().config().setAutoRead(false);
        }
      }
    } catch (ProtocolException e) {
      end(Failures.describe(e));
    } finally {
      ReferenceCountUtil.release(input);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    abort(closedByPeer());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause.getCause() instanceof ProtocolException refusal) {
      end(Failures.describe(refusal));
    } else {
      fail(Failures.describe(cause));
    }
  }

  private void stopHandshakeDeadline() {
    if (handshakeDeadline != null) {
      handshakeDeadline.cancel(false);
    }
  }

  private void linger() {
    if (finished.isDone()) {
      return;
    }
    lingering = true;
    decoder.discard();
    Future<?> deadline = loop.schedule(() -> abort("closed"), LINGER_MILLIS, MILLISECONDS);
    finished.addListener(done -> deadline.cancel(false));
    if (open) {
      finishOutput();
    } else if (outbox.isEmpty()) {
      abort("closed");
    }
  }

  private void finishOutput() {
    Carrier last = Objects.requireNonNull(carrier);
    DuplexChannel channel = (DuplexChannel) last.channel();
    resumeReading();
    flush();
    channel
        .writeAndFlush(last.framing().end())
        .addListener(
            written -> {
              SslHandler tls = channel.pipeline().get(SslHandler.class);
              if (tls == null) {
                channel.shutdownOutput();
              } else {
                tls.closeOutbound().addListener(notified -> channel.shutdownOutput());
              }
            });
  }
}
