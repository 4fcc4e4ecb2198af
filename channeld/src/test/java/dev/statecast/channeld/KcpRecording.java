package dev.statecast.channeld;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What happened around a client's {@link KcpStream} before a real gateway, an event a line. */
@SuppressWarnings("FutureReturnValueIgnored") // Each is the caller's promise.
final class KcpRecording {
  /** The client logs in, sends a note of this size and is sent one, and is then kicked. */
  static final int NOTE_BYTES = 3_000;

  private static final Path FILE = Path.of("src/test/resources/v0.8.1-kcp.txt");

  enum Kind {
    WRITE,
    CLOSE,
    SENT,
    ARRIVED
  }

  record Event(Kind kind, String hex) {
    byte[] bytes() {
      return HexFormat.of().parseHex(hex);
    }
  }

  private final List<String> lines = new CopyOnWriteArrayList<>();

  static List<Event> load() throws IOException {
    return Files.readAllLines(FILE).stream()
        .map(line -> line.split(":", -1))
        .map(words -> new Event(Kind.valueOf(words[0]), words[1]))
        .toList();
  }

  void save() throws IOException {
    Files.writeString(FILE, String.join("\n", lines) + "\n");
  }

  ChannelHandler[] pipeline() {
    return new ChannelHandler[] {
      new AtSocket(), new KcpStream(VirtualKcp.CONVERSATION), new AtStream()
    };
  }

  private void add(Kind kind, Object buffer) {
    lines.add(kind + ":" + ByteBufUtil.hexDump((ByteBuf) buffer));
  }

  private final class AtSocket extends ChannelDuplexHandler {
    @Override
    public void channelRead(ChannelHandlerContext context, Object datagram) {
      add(Kind.ARRIVED, ((DatagramPacket) datagram).content());
      context.fireChannelRead(datagram);
    }

    @Override
    public void write(ChannelHandlerContext context, Object datagram, ChannelPromise promise) {
      add(Kind.SENT, datagram);
      context.write(datagram, promise);
    }
  }

  private final class AtStream extends ChannelOutboundHandlerAdapter {
    @Override
    public void write(ChannelHandlerContext context, Object bytes, ChannelPromise promise) {
      add(Kind.WRITE, bytes);
      context.write(bytes, promise);
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
      lines.add(Kind.CLOSE + ":");
      context.close(promise);
    }
  }
}
