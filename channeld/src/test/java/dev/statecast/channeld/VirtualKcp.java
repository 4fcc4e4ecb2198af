package dev.statecast.channeld;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** The module's KCP with no socket, on a virtual clock. */
final class VirtualKcp {
  static final int CONVERSATION = 0x5EED_CAFE;
  private static final InetSocketAddress ANYWHERE =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

  private final MockTicker clock = Ticker.newMockTicker();
  private final ByteArrayOutputStream stream = new ByteArrayOutputStream();
  final EmbeddedChannel channel =
      EmbeddedChannel.builder().ticker(clock).handlers(new KcpStream(CONVERSATION)).build();

  void write(byte[] bytes) {
    channel.writeOutbound(Unpooled.wrappedBuffer(bytes));
  }

  /** Throws what the pipeline reports. */
  void arrive(byte[] datagram) {
    channel.writeInbound(new DatagramPacket(Unpooled.wrappedBuffer(datagram), ANYWHERE));
  }

  void pass(long millis) {
    for (int i = 0; i < millis; i++) {
      clock.advance(1, MILLISECONDS);
      channel.runPendingTasks();
    }
  }

  /** The channel's own close would cancel the timers. */
  ChannelFuture close() {
    return channel.pipeline().close();
  }

  /** The datagrams that it has sent since the last call. */
  List<byte[]> sent() {
    return drain(channel.outboundMessages());
  }

  /** All bytes that it has passed on. */
  byte[] received() {
    drain(channel.inboundMessages()).forEach(stream::writeBytes);
    return stream.toByteArray();
  }

  static byte[] bytesOf(ByteBuf buffer) {
    byte[] bytes = ByteBufUtil.getBytes(buffer);
    buffer.release();
    return bytes;
  }

  private static List<byte[]> drain(Queue<Object> buffers) {
    List<byte[]> all = new ArrayList<>();
    while (!buffers.isEmpty()) {
      all.add(bytesOf((ByteBuf) buffers.remove()));
    }
    return all;
  }
}
