package dev.statecast.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.statecast.spi.Acceptor;
import dev.statecast.transport.shared.MemoryBudget;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** The daemon threads of one transport, and the acceptors and links that live on them. */
final class Network {
  private static final int MAX_THREADS = 4;
  private static final long SHUTDOWN_MILLIS = 1_000;
  private static final long STUCK_THREAD_MILLIS = 10_000;

  private final int handshakeMillis;
  private final MemoryBudget budget;
  private final SpareBuffer spare = new SpareBuffer();
  private final EventLoopGroup loops;
  private final ThreadPoolExecutor lookups;
  private final Set<Acceptor> acceptors = ConcurrentHashMap.newKeySet();
  private final Set<NettyLink> links = ConcurrentHashMap.newKeySet();

  Network(int handshakeMillis, MemoryBudget budget) {
    this.budget = budget;
    this.handshakeMillis = handshakeMillis;
    int threads =
        Math.max(1, Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors() / 2));
    loops =
        new MultiThreadIoEventLoopGroup(
            threads, new DefaultThreadFactory("statecast-io", true), NioIoHandler.newFactory());
    lookups =
        new ThreadPoolExecutor(
            MAX_THREADS,
            MAX_THREADS,
            1,
            SECONDS,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory("statecast-lookup", true));
    lookups.allowCoreThreadTimeOut(true);
  }

  /** How long a connection may take to open. */
  int handshakeMillis() {
    return handshakeMillis;
  }

  EventLoopGroup loops() {
    return loops;
  }

  /** Runs a name lookup where its blocking stalls neither the game nor other links. */
  void lookUp(Runnable lookup) {
    lookups.execute(lookup);
  }

  /** What the accepted links of all its addresses share. */
  MemoryBudget budget() {
    return budget;
  }

  NettyLink newLink(
      EventLoop loop, Remote remote, int maxMessageBytes, MemoryBudget.Account account) {
    NettyLink link = new NettyLink(loop, remote, maxMessageBytes, account, spare, links::remove);
    links.add(link);
    return link;
  }

  Acceptor add(Acceptor acceptor) {
    acceptors.add(acceptor);
    return acceptor;
  }

  void remove(Acceptor acceptor) {
    acceptors.remove(acceptor);
  }

  void close() {
    acceptors.forEach(Acceptor::close);
    List<NettyLink> closing = List.copyOf(links);
    closing.forEach(NettyLink::close);
    long deadline = System.nanoTime() + MILLISECONDS.toNanos(Wire.LINGER_MILLIS + SHUTDOWN_MILLIS);
    for (NettyLink link : closing) {
      link.finished().awaitUninterruptibly(deadline - System.nanoTime(), NANOSECONDS);
    }
    lookups.shutdownNow();
    // A QUIC socket that outlived its acceptor is free only once the selector has closed.
    loops
        .shutdownGracefully(0, SHUTDOWN_MILLIS, MILLISECONDS)
        .awaitUninterruptibly(STUCK_THREAD_MILLIS);
  }
}
