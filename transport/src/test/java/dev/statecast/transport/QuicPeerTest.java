package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.receiveText;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamType;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The other end is a bare QUIC client, or a UDP socket. */
class QuicPeerTest {
  private final Transport transport = new NettyTransport(InetAddress::getAllByName, 2_000);
  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private Acceptor acceptor;
  private InetSocketAddress address;

  @BeforeEach
  void listen() throws IOException {
    acceptor = transport.listen(TestCertificate.SERVER.serve("quic://127.0.0.1:0"), 100);
    address = new InetSocketAddress(InetAddress.getLoopbackAddress(), acceptor.uri().getPort());
  }

  @AfterEach
  void close() {
    loops.shutdownGracefully(0, 0, SECONDS).syncUninterruptibly();
    transport.close();
  }

  @Test
  void theOnlyStreamStartsWithAZeroAndThenHasLengths() throws Exception {
    QuicChannel connection = connect();
    write(connection, new byte[] {0, 0, 0, 0, 2, 'h', 'i'});
    Link link = await("a link", acceptor::poll);
    assertThat(receiveText(link)).isEqualTo("hi");
    assertThat(connection.peerAllowedStreams(QuicStreamType.BIDIRECTIONAL)).isEqualTo(0);
    assertThat(connection.peerAllowedStreams(QuicStreamType.UNIDIRECTIONAL)).isEqualTo(0);
    connection.close().sync();
    assertThat(awaitEnd(link)).isEqualTo("closed by the peer");
  }

  @Test
  void anotherFirstByteIsRefused() throws Exception {
    write(connect(), new byte[] {1});
    assertThat(awaitEnd(await("a link", acceptor::poll))).endsWith("start with a zero byte");
  }

  @Test
  void aClientThatOpensNoStreamIsClosed() throws Exception {
    QuicChannel connection = connect();
    assertThat(awaitEnd(await("a link", acceptor::poll))).endsWith("not finished in 2000 ms");
    assertThat(connection.closeFuture().await(30, SECONDS)).isTrue();
  }

  @Test
  void onlyAFullFirstPacketIsAnsweredAndItMakesNoLink() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      socket.setSoTimeout(30_000);
      for (int size : new int[] {100, 1_200}) {
        // Version 1, a destination id, and a source id that tells the packets apart.
        ByteBuffer packet = ByteBuffer.allocate(size).put((byte) 0xc0).putInt(1);
        packet.put((byte) 8).putLong(1).put((byte) 8).putLong(size);
        socket.send(new DatagramPacket(packet.array(), size, address));
      }
      byte[] answer = new byte[1_200];
      socket.receive(new DatagramPacket(answer, answer.length));
      assertThat(answer[0] & 0xf0).isEqualTo(0xf0);
      assertThat(ByteBuffer.wrap(answer).getLong(6)).isEqualTo(1_200);
      assertThat(acceptor.poll()).isNull();
    }
  }

  @Test
  void aTokenIsGoodOnlyUnchangedFromItsAddressInTimeAndWithRoom() throws IOException {
    long[] now = {0};
    boolean[] room = {true};
    RetryTokens tokens = new RetryTokens(() -> room[0], () -> now[0]);
    ByteBuf token = Unpooled.buffer();
    tokens.writeToken(token, Unpooled.copyLong(42), address);
    assertThat(token.getLong(tokens.validateToken(token, address))).isEqualTo(42);
    assertThat(
            tokens.validateToken(
                token,
                new InetSocketAddress(
                    InetAddress.getByAddress(new byte[] {127, 0, 0, 2}), address.getPort())))
        .isEqualTo(-1);
    for (int i = 0; i < token.readableBytes(); i++) {
      assertThat(tokens.validateToken(token.copy().setByte(i, ~token.getByte(i)), address))
          .isEqualTo(-1);
      assertThat(tokens.validateToken(token.slice(0, i), address)).isEqualTo(-1);
    }
    room[0] = false;
    assertThat(tokens.validateToken(token, address)).isEqualTo(-1);
    room[0] = true;
    now[0] = RetryTokens.LIFETIME_NANOS + 1;
    assertThat(tokens.validateToken(token, address)).isEqualTo(-1);
  }

  private QuicChannel connect() throws Exception {
    QuicSslContext tls =
        QuicSslContextBuilder.forClient()
            .trustManager(TestCertificate.SERVER.chain())
            .applicationProtocols("statecast/1")
            .build();
    ChannelHandler codec =
        new QuicClientCodecBuilder()
            .sslEngineProvider(
                channel -> tls.newEngine(channel.alloc(), "127.0.0.1", address.getPort()))
            .build();
    Channel udp =
        new Bootstrap()
            .group(loops)
            .channel(NioDatagramChannel.class)
            .handler(codec)
            .connect(address)
            .sync()
            .channel();
    return QuicChannel.newBootstrap(udp)
        .handler(new ChannelInboundHandlerAdapter())
        .remoteAddress(address)
        .connect()
        .get(30, SECONDS);
  }

  private static void write(QuicChannel connection, byte[] bytes) throws Exception {
    connection
        .createStream(QuicStreamType.BIDIRECTIONAL, null)
        .get(30, SECONDS)
        .writeAndFlush(Unpooled.wrappedBuffer(bytes))
        .sync();
  }
}
