/**
 * Adds the scheme {@code channeld} to every world. It has no API: a world finds it as a service,
 * and a URI holds all its options.
 *
 * @provides dev.statecast.spi.Transport
 */
module dev.statecast.channeld {
  requires dev.statecast;
  requires dev.statecast.transport;
  requires io.netty.buffer;
  requires io.netty.codec;
  requires io.netty.codec.compression;
  requires io.netty.codec.http;
  requires io.netty.common;
  requires io.netty.transport;
  requires static org.jspecify;

  provides dev.statecast.spi.Transport with
      dev.statecast.channeld.ChanneldTransport;
}
