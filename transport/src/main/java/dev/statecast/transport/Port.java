package dev.statecast.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.bootstrap.AbstractBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectableChannel;

/** A bound channel, and the JDK's socket under it. */
record Port(Channel channel, SelectableChannel socket) {
  static Port bind(AbstractBootstrap<?, ?> bootstrap, SelectableChannel socket, Endpoint endpoint)
      throws IOException {
    InetSocketAddress address = new InetSocketAddress(endpoint.host(), endpoint.port());
    if (address.isUnresolved()) {
      socket.close();
      throw new IOException("cannot listen on " + endpoint + ": unknown host");
    }
    ChannelFuture bound = bootstrap.bind(address).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IOException(
          "cannot listen on " + endpoint + ": " + Failures.describe(bound.cause()), bound.cause());
    }
    return new Port(bound.channel(), socket);
  }

  int number() {
    return ((InetSocketAddress) channel.localAddress()).getPort();
  }

  /** Closes the channel. The result completes when the address can be bound again. */
  Future<?> release() {
    Promise<?> released = channel.eventLoop().newPromise();
    channel.close().addListener(closed -> awaitSelector(released));
    return released;
  }

  /** The JDK keeps a closed socket bound until a turn of the selector has dropped it. */
  private void awaitSelector(Promise<?> released) {
    if (socket.isRegistered()) {
      Future<?> unused =
          channel.eventLoop().schedule(() -> awaitSelector(released), 1, MILLISECONDS);
    } else {
      released.trySuccess(null);
    }
  }
}
