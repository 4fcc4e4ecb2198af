package dev.statecast.channeld;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.jpower.kcp.netty.Kcp;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.PortUnreachableException;
import java.security.SecureRandom;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Makes a byte stream of a connected UDP socket, as the gateway's KCP expects: with no handshake,
 * encryption or error correction. Whatever can go, be it data or an acknowledgement, goes at once.
 */
final class KcpStream extends ChannelDuplexHandler {
  /** Over twice what the windows of a socket's links let them send. */
  static final int MAX_UNACKNOWLEDGED_SEGMENTS = 2_048;

  /** After this much silence, it asks whether the gateway still has the session. */
  static final long ASK_MILLIS = 1_000;

  private static final long TIMER_MILLIS = 10;

  /** The gateway may keep an acknowledgement this long, so a timeout must allow for it. */
  private static final int GATEWAY_INTERVAL_MILLIS = 100;

  /** The gateway acknowledges in batches, so a second sign of a loss would be long in coming. */
  private static final int SKIPS_TO_RESEND = 1;

  private final int conversation;
  private final Kcp kcp;
  private final KcpWindow window = new KcpWindow();
  private @Nullable ChannelHandlerContext context;
  private @Nullable Future<?> timer;
  private long askAt;

  KcpStream(int conversation) {
    this.conversation = conversation;
    kcp = new Kcp(conversation, (datagram, from) -> send(datagram));
    kcp.setStream(true);
    // The gateway's window of 32 segments bounds the rate, so there is no congestion window.
    kcp.nodelay(true, GATEWAY_INTERVAL_MILLIS, SKIPS_TO_RESEND, /* nc= */ true);
  }

  /** The conversation's id is all that keeps out datagrams with a forged sender. */
  static void install(ChannelPipeline pipeline) {
    pipeline.addLast(new KcpStream(new SecureRandom().nextInt()));
  }

  @Override
  public void channelActive(ChannelHandlerContext active) {
    context = active;
    askAt = now(active) + ASK_MILLIS;
    timer =
        active
            .executor()
            .scheduleWithFixedDelay(() -> tick(active), TIMER_MILLIS, TIMER_MILLIS, MILLISECONDS);
    active.fireChannelActive();
  }

  @Override
  public void channelRead(ChannelHandlerContext active, Object message) {
    ByteBuf datagram = ((DatagramPacket) message).content();
    try {
      if (KcpSegments.belongsTo(conversation, datagram)) {
        take(active, datagram);
      }
    } finally {
      datagram.release();
    }
  }

  @Override
  public void write(ChannelHandlerContext active, Object message, ChannelPromise promise) {
    ByteBuf bytes = (ByteBuf) message;
    if (kcp.waitSnd() < MAX_UNACKNOWLEDGED_SEGMENTS) {
      kcp.send(bytes);
      promise.trySuccess();
    } else {
      promise.tryFailure(new IOException("the gateway takes no more data"));
    }
    bytes.release();
  }

  @Override
  public void flush(ChannelHandlerContext active) {
    if (kcp.checkFlush()) {
      kcp.update((int) now(active));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext active, Throwable failure) {
    active.fireExceptionCaught(
        failure instanceof PortUnreachableException
            ? new IOException("no gateway takes KCP on that port", failure)
            : failure);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // It is the promise.
  public void close(ChannelHandlerContext active, ChannelPromise promise) {
    if (active.channel().isActive()) {
      active.pipeline().replace(this, null, new KcpGoodbye(~conversation, promise));
    } else {
      active.close(promise);
    }
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext removed) {
    if (timer != null) {
      timer.cancel(false);
    }
    kcp.release();
  }

  private void take(ChannelHandlerContext active, ByteBuf datagram) {
    boolean forgotten = KcpSegments.una(datagram) == 0 && hasSession();
    if (kcp.input(datagram) < 0) {
      return;
    } else if (forgotten) {
      active.fireExceptionCaught(new IOException("the gateway closed the connection"));
      return;
    }
    askAt = now(active) + ASK_MILLIS;
    window.arrived(datagram);
    while (kcp.canRecv()) {
      ByteBuf bytes = active.alloc().buffer(kcp.peekSize());
      kcp.recv(bytes);
      active.fireChannelRead(bytes);
    }
    // The gateway's congestion window grows by each datagram of acknowledgements.
    flush(active);
  }

  private void tick(ChannelHandlerContext active) {
    flush(active);
    if (now(active) >= askAt && hasSession()) {
      askAt = now(active) + ASK_MILLIS;
      long una = kcp.getMetric().rcvNxt();
      send(KcpSegments.create(conversation, Kcp.IKCP_CMD_WASK, una, new byte[0]));
    }
  }

  /** The login goes first and alone, so from then on an answer that lacks it is a new session's. */
  private boolean hasSession() {
    return kcp.getMetric().sndUna() > 0;
  }

  private void send(ByteBuf datagram) {
    if (context == null) {
      datagram.release();
    } else {
      window.tell(datagram, kcp.getMetric().rcvNxt());
      KcpSegments.send(context, datagram);
    }
  }

  private static long now(ChannelHandlerContext active) {
    return NANOSECONDS.toMillis(active.executor().ticker().nanoTime());
  }
}
