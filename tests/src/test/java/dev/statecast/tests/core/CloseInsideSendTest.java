package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import dev.statecast.tests.GameSchema;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A transport may find a link dead in the middle of the world's loop over its peers. */
class CloseInsideSendTest {
  private final List<Link> accepted = new ArrayList<>();
  private Consumer<Link> beforeSend = link -> {};

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRemainingClientGetsEachTickWhole(boolean transportThrows) {
    Transport transport = watched(Transport.class, new MemoryTransport());
    try (World server =
            new World(GameSchema.get(), WorldOptions.defaults().withTransport(transport));
        World dropped = new World(GameSchema.get());
        World kicked = new World(GameSchema.get());
        World remaining = new World(GameSchema.get())) {
      String address = server.listen("mem://close-inside-send");
      Stream.of(dropped, kicked, remaining).forEach(client -> client.connect(address));
      CoreActor doomed = new CoreActor();
      CoreActor mover = new CoreActor();
      server.spawn(doomed);
      server.spawn(mover);
      Ticking.until(() -> remaining.all(Object.class).size() == 2, server, remaining);
      List<Connection> connections = server.connections();
      List<Connection> closed = new ArrayList<>();
      server.onDisconnection(
          connection -> {
            closed.add(connection);
            if (server.despawn(doomed)) {
              server.spawn(new CorePawn());
              connections.get(1).close("kicked");
            }
          });
      beforeSend =
          link -> {
            if (link == accepted.get(0)) {
              link.close();
              if (transportThrows) {
                throw new IllegalStateException("broken pipe");
              }
            }
          };
      List<String> heard = NetworkFixture.lifecycleOf(remaining);

      List<Set<String>> ticks = new ArrayList<>();
      for (int tick = 1; tick <= 3; tick++) {
        mover.x = tick;
        server.tick();
        remaining.tick();
        assertThat(remaining.find(server.netId(mover), CoreActor.class).x).isEqualTo(mover.x);
        ticks.add(Set.copyOf(heard));
        heard.clear();
      }

      assertThat(ticks)
          .containsExactly(
              Set.of("update 2"), Set.of("update 2", "spawn 3", "DESTROYED 1"), Set.of("update 2"));
      assertThat(closed).containsExactly(connections.get(0), connections.get(1)).inOrder();
    }
  }

  /** Passes every call on, through acceptors down to links, whose sends it announces. */
  private <T> T watched(Class<T> type, Object real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (real instanceof Link link && method.getName().equals("send")) {
                beforeSend.accept(link);
              }
              Object result = method.invoke(real, arguments);
              if (result instanceof Link link) {
                accepted.add(link);
                return watched(Link.class, link);
              }
              return result instanceof Acceptor ? watched(Acceptor.class, result) : result;
            }));
  }
}
