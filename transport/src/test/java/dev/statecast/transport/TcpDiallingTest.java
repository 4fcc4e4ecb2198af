package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.awaitTrue;
import static dev.statecast.testkit.internal.Links.receiveText;
import static dev.statecast.testkit.internal.Links.send;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TcpDiallingTest {
  private static final URI FREE_PORT = URI.create("tcp://127.0.0.1:0");

  @Test
  void aSlowLookupBlocksNeitherTheCallerNorOtherLinks() throws IOException {
    CompletableFuture<InetAddress[]> answer = new CompletableFuture<>();
    InetAddress[] loopback = InetAddress.getAllByName("127.0.0.1");
    try (Transport transport =
        new NettyTransport(
            host -> host.equals("slow.test") ? answer.orTimeout(30, SECONDS).join() : loopback)) {
      Acceptor acceptor = transport.listen(FREE_PORT, 100);
      send(transport.connect(at("slow.test", acceptor), 100), "slow");
      send(transport.connect(acceptor.uri(), 100), "quick");
      assertThat(receiveText(await("a link", acceptor::poll))).isEqualTo("quick");
      answer.complete(loopback);
      assertThat(receiveText(await("a link", acceptor::poll))).isEqualTo("slow");
    }
  }

  @Test
  void anUnknownHostIsTheCloseReason() {
    try (Transport transport =
        new NettyTransport(
            host -> {
              throw new UnknownHostException(host);
            })) {
      assertThat(awaitEnd(transport.connect(URI.create("tcp://nowhere.test:7777"), 100)))
          .startsWith("cannot connect to tcp://nowhere.test:7777: unknown host");
    }
  }

  @Test
  void eachAddressOfAHostIsTried() throws IOException {
    InetAddress[] addresses = {
      InetAddress.getAllByName("127.0.0.2")[0], InetAddress.getAllByName("127.0.0.1")[0]
    };
    try (Transport transport = new NettyTransport(host -> addresses);
        Socket refusing = new Socket()) {
      Acceptor acceptor = transport.listen(FREE_PORT, 100);
      try {
        refusing.bind(new InetSocketAddress(addresses[0], acceptor.uri().getPort()));
      } catch (BindException e) {
        abort("this system has only one loopback address");
      }
      send(transport.connect(at("dual.test", acceptor), 100), "hello");
      assertThat(receiveText(await("a link", acceptor::poll))).isEqualTo("hello");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp://127.0.0.1", "tcp://127.0.0.1:0", "tcp://127.0.0.1:65536"})
  void aMissingOrImpossiblePortIsRefused(String uri) {
    try (Transport transport = new NettyTransport()) {
      assertThat(
              assertThrows(
                  IllegalArgumentException.class, () -> transport.connect(URI.create(uri), 100)))
          .hasMessageThat()
          .contains("port");
    }
  }

  @Test
  void threadsAreDaemonsThatStartLateAndStopOnClose() throws IOException {
    Set<Thread> before = transportThreads();
    Set<Thread> started;
    try (Transport transport = new NettyTransport()) {
      assertThat(before).containsAtLeastElementsIn(transportThreads());
      Acceptor acceptor = transport.listen(FREE_PORT, 100);
      transport.connect(acceptor.uri(), 100);
      await("a link", acceptor::poll);
      started = transportThreads();
      started.removeAll(before);
    }
    assertThat(started).isNotEmpty();
    assertThat(started.stream().allMatch(Thread::isDaemon)).isTrue();
    awaitTrue("the threads to stop", () -> started.stream().noneMatch(Thread::isAlive));
  }

  private static URI at(String host, Acceptor acceptor) {
    return URI.create("tcp://" + host + ":" + acceptor.uri().getPort());
  }

  private static Set<Thread> transportThreads() {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(thread -> !thread.getName().startsWith("statecast-"));
    return threads;
  }
}
