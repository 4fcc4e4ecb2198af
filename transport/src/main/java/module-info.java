/**
 * Adds the schemes {@code tcp}, {@code tls}, {@code ws}, {@code wss} and {@code quic} to every
 * world. It has no API: a world finds it as a service, and a URI holds all its options.
 *
 * @provides dev.statecast.spi.Transport
 */
@SuppressWarnings("module") // The gateway module is built after this one.
module dev.statecast.transport {
  requires dev.statecast;
  requires io.netty.buffer;
  requires io.netty.codec;
  requires io.netty.codec.classes.quic;
  requires io.netty.codec.http;
  requires io.netty.common;
  requires io.netty.handler;
  requires io.netty.transport;
  requires java.logging;
  requires static org.jspecify;

  exports dev.statecast.transport.shared to
      dev.statecast.channeld;

  provides dev.statecast.spi.Transport with
      dev.statecast.transport.NettyTransport;
}
