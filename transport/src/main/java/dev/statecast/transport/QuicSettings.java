package dev.statecast.transport;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicCodecBuilder;

/** What both ends of a QUIC connection agree on. */
final class QuicSettings {
  /** The application protocol, whose number is that of the framing. */
  static final String ALPN = "statecast/1";

  private static final int IDLE_SECONDS = 60;

  /** What a new peer may send unread. QUIC widens it for one that is being read. */
  private static final int FIRST_WINDOW_BYTES = 256 * 1024;

  private static final int MAX_PACKET_BYTES = 1500;

  /** Asked of the operating system, whose default overflows in one burst. */
  private static final int SOCKET_BUFFER_BYTES = 4 * 1024 * 1024;

  private QuicSettings() {}

  static void requireNativeLibrary() {
    if (!Quic.isAvailable()) {
      throw new IllegalStateException(
          "quic:// needs Netty's native library: add io.netty:netty-codec-native-quic, in the version of"
              + " your other Netty artifacts, with the classifier of this platform (linux-x86_64,"
              + " linux-aarch_64, osx-x86_64, osx-aarch_64 or windows-x86_64); if the JVM denies"
              + " native access, allow it with --enable-native-access",
          Quic.unavailabilityCause());
    }
  }

  static <B extends QuicCodecBuilder<B>> B apply(B builder) {
    return builder
        .maxIdleTimeout(IDLE_SECONDS, SECONDS)
        .maxRecvUdpPayloadSize(MAX_PACKET_BYTES)
        .initialMaxData(FIRST_WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalLocal(FIRST_WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalRemote(FIRST_WINDOW_BYTES)
        .initialMaxStreamsBidirectional(0)
        .initialMaxStreamsUnidirectional(0)
        .datagram(Datagrams.MAX_QUEUED, Datagrams.MAX_QUEUED);
  }

  static Bootstrap udp(EventLoopGroup loops) {
    return new Bootstrap().group(loops).option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER_BYTES);
  }
}
