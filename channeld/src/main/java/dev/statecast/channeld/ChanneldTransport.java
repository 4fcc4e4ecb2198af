package dev.statecast.channeld;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import dev.statecast.transport.shared.MemoryBudget;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Serves {@code channeld}. It starts its one thread with the first listen or connect. */
public final class ChanneldTransport implements Transport {
  private static final long MAINTAIN_MILLIS = 50;
  private static final long CLOSING_MAINTAIN_MILLIS = 2;
  private static final long SHUTDOWN_MILLIS = 1_000;

  private final Object lock = new Object();
  private final MemoryBudget budget = new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);
  private final long startNanos = System.nanoTime();
  private final List<Gateway> gateways = new ArrayList<>();
  private final ChannelGroup sockets = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE);
  private final CompletableFuture<Boolean> allGone = new CompletableFuture<>();
  private @Nullable EventLoop loop;
  private boolean closed;

  /** For the service loader. */
  public ChanneldTransport() {}

  @Override
  public Set<String> schemes() {
    return Set.of(Address.SCHEME);
  }

  @Override
  public Acceptor listen(URI uri, int maxMessageBytes) throws IOException {
    Address address = Address.parse(uri);
    if (address.isKcp()) {
      // The gateway would keep a dead server's name, and block on its clients' messages, for ever.
      throw new IllegalArgumentException(
          "cannot listen on "
              + address
              + ": KCP is for clients; the servers' port must be TCP or a WebSocket");
    }
    Host host;
    synchronized (lock) {
      host = gatewayFor(address, /* toListen= */ true).listen(address, maxMessageBytes);
    }
    try {
      // Each step on the way there has its own timeout.
      return host.bound.join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new IOException("cannot listen on " + address + ": " + cause.getMessage(), e);
    }
  }

  @Override
  public Link connect(URI uri, int maxMessageBytes) {
    Address address = Address.parse(uri);
    synchronized (lock) {
      return gatewayFor(address, /* toListen= */ false).dial(address, maxMessageBytes);
    }
  }

  @Override
  public void close() {
    EventLoop running;
    synchronized (lock) {
      running = closed ? null : loop;
      closed = true;
      if (running == null) {
        return;
      }
      gateways.forEach(Gateway::leave);
      maintainEvery(running, CLOSING_MAINTAIN_MILLIS);
    }
    allGone.completeOnTimeout(false, 2 * VirtualLink.LINGER_MILLIS, MILLISECONDS).join();
    running
        .parent()
        .shutdownGracefully(0, SHUTDOWN_MILLIS, MILLISECONDS)
        .awaitUninterruptibly(2 * SHUTDOWN_MILLIS);
  }

  private Gateway gatewayFor(Address address, boolean toListen) {
    if (closed) {
      throw new IllegalStateException("the transport is closed");
    }
    for (Gateway gateway : gateways) {
      if (gateway.canCarry(address, toListen)) {
        return gateway;
      }
    }
    EventLoop running = loop();
    Gateway gateway =
        new Gateway(
            lock,
            budget,
            address,
            (to, listener) -> NettySocket.open(lock, running, sockets, to, listener),
            () -> (System.nanoTime() - startNanos) / 1_000_000);
    gateways.add(gateway);
    return gateway;
  }

  private EventLoop loop() {
    if (loop == null) {
      DefaultThreadFactory threads = new DefaultThreadFactory("statecast-channeld", true);
      loop = new MultiThreadIoEventLoopGroup(1, threads, NioIoHandler.newFactory()).next();
      maintainEvery(loop, MAINTAIN_MILLIS);
    }
    return loop;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the thread.
  private void maintainEvery(EventLoop running, long millis) {
    running.scheduleWithFixedDelay(this::maintain, millis, millis, MILLISECONDS);
  }

  private void maintain() {
    synchronized (lock) {
      gateways.forEach(Gateway::maintain);
      gateways.removeIf(Gateway::isDone);
      if (closed && gateways.isEmpty() && sockets.isEmpty()) {
        allGone.complete(true);
      }
    }
  }
}
