package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.statecast.internal.wire.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;

/** Speaks to the gateway message by message, through the module's codec. */
final class RawPeer implements Closeable {
  /** Moves whole packets with their headers. */
  interface Line extends Closeable {
    void write(byte[] packet) throws IOException;

    byte[] read() throws IOException;
  }

  final int id;
  final boolean isOfferedSnappy;
  private final Line line;
  private final PacketCodec codec = new PacketCodec();
  private final EmbeddedChannel pipeline = new EmbeddedChannel(codec);
  private final ArrayDeque<Pack> unread = new ArrayDeque<>();

  RawPeer(Line line) throws IOException {
    this.line = line;
    send(Pack.auth());
    Fields result = expect(Pack.AUTH).fields();
    assertThat(result.number(1)).isEqualTo(0);
    id = result.number(2);
    isOfferedSnappy = result.number(3) == PacketCodec.SNAPPY;
    if (isOfferedSnappy) {
      codec.startCompressing();
    }
  }

  static Line connect(URI port) throws IOException {
    Address.Carrier carrier = Address.parse(port).carrier();
    assumeFalse(carrier == Address.Carrier.WEB_SOCKET, "a raw peer speaks only TCP and KCP");
    if (carrier == Address.Carrier.KCP) {
      return new KcpLine(port, new KcpStream(1));
    }
    Socket socket = new Socket(port.getHost(), port.getPort());
    socket.setSoTimeout(30_000);
    DataInputStream in = new DataInputStream(socket.getInputStream());
    return new Line() {
      @Override
      public void write(byte[] packet) throws IOException {
        socket.getOutputStream().write(packet);
      }

      @Override
      public byte[] read() throws IOException {
        byte[] header = new byte[5];
        in.readFully(header);
        byte[] packet = Arrays.copyOf(header, 5 + ByteBuffer.wrap(header).getChar(2));
        in.readFully(packet, 5, packet.length - 5);
        return packet;
      }

      @Override
      public void close() throws IOException {
        socket.close();
      }
    };
  }

  static WireWriter payload(byte[] bytes) {
    WireWriter payload = new WireWriter();
    payload.raw(bytes, 0, bytes.length);
    return payload;
  }

  void send(Pack... packs) throws IOException {
    WireWriter packet = new WireWriter();
    Arrays.stream(packs).forEach(pack -> pack.addTo(packet));
    pipeline.writeOutbound(packet.toByteArray());
    ByteBuf framed = pipeline.readOutbound();
    line.write(ByteBufUtil.getBytes(framed));
    framed.release();
  }

  /** Sends a packet larger than the module would, and so uncompressed. */
  void sendHuge(Pack pack) throws IOException {
    WireWriter body = new WireWriter();
    pack.addTo(body);
    ByteBuffer packet = ByteBuffer.allocate(5 + body.size()).put(new byte[] {'C', 'H'});
    line.write(packet.putChar((char) body.size()).put((byte) 0).put(body.toByteArray()).array());
  }

  Pack next() throws IOException {
    if (unread.isEmpty()) {
      byte[] framed = line.read();
      // As the network may cut it.
      pipeline.writeInbound(Unpooled.wrappedBuffer(framed, 0, 3));
      pipeline.writeInbound(Unpooled.wrappedBuffer(framed, 3, 3));
      pipeline.writeInbound(Unpooled.wrappedBuffer(framed, 6, framed.length - 6));
      new Fields(pipeline.readInbound()).repeated(1).forEach(each -> unread.add(Pack.read(each)));
    }
    return unread.removeFirst();
  }

  Pack expect(int type) throws IOException {
    Pack pack = next();
    assertThat(pack.type()).isEqualTo(type);
    return pack;
  }

  int createChannel(String metadata) throws IOException {
    send(Pack.create(metadata).withStub(7));
    Pack reply = expect(Pack.CREATE);
    assertThat(reply.stub()).isEqualTo(7);
    assertThat(expect(Pack.SUBSCRIBE).channel()).isEqualTo(reply.fields().number(4));
    return reply.fields().number(4);
  }

  void subscribe(int channel, RawPeer peer) throws IOException {
    send(Pack.subscribe(channel, peer.id));
    assertThat(expect(Pack.SUBSCRIBE).fields().number(1)).isEqualTo(peer.id);
    assertThat(peer.expect(Pack.SUBSCRIBE).channel()).isEqualTo(channel);
  }

  @Override
  public void close() throws IOException {
    line.close();
  }
}
