package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealTransportsTest {
  private static final String TCP = "tcp://127.0.0.1:0";
  private static final String MEM = "mem://real-transports";

  private final World server = new World(GameSchema.get());
  private final World client = new World(GameSchema.get());

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {TCP, MEM})
  void aHundredThousandActorsReachALateJoinerInOneTick(String uri) {
    List<CoreHero> heroes = Stream.generate(CoreHero::new).limit(100_000).toList();
    for (int i = 0; i < heroes.size(); i++) {
      CoreHero hero = heroes.get(i);
      hero.x = i;
      hero.name = "hero " + i;
      hero.target = heroes.get((i + 1) % heroes.size());
      server.spawn(hero);
    }
    server.tick();

    client.connect(server.listen(uri));
    Ticking.until(() -> !client.all(CoreHero.class).isEmpty(), server, client);

    for (CoreHero hero : heroes) {
      CoreHero copy = client.find(server.netId(hero), CoreHero.class);
      assertThat(List.of(copy.x, copy.name, client.netId(copy.target)))
          .isEqualTo(List.of(hero.x, hero.name, server.netId(hero.target)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {TCP, MEM})
  void anotherSchemaIsRefusedWithTheDifferenceOnBothSides(String uri) {
    List<Connection> refused = new ArrayList<>();
    server.onRefusal(refused::add);
    server.spawn(new CoreActor());
    try (World stranger = new World(new SmallSchema())) {
      Connection connection = stranger.connect(server.listen(uri));
      Ticking.until(() -> !refused.isEmpty() && connection.closeReason() != null, server, stranger);

      assertThat(connection.closeReason())
          .containsMatch("the schemas differ: the server has .+ where the client has .+");
      assertThat(refused.get(0).closeReason()).isEqualTo(connection.closeReason());
      assertThat(stranger.all(Object.class)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {TCP, MEM})
  void aCloseReasonReachesThePeerAndItsReplicasGo(String uri) {
    List<String> heard = NetworkFixture.lifecycleOf(client);
    server.spawn(new CoreActor());
    Connection connection = client.connect(server.listen(uri));
    Ticking.until(() -> !heard.isEmpty(), server, client);

    server.connections().get(0).close("the match is over");
    Ticking.until(() -> connection.closeReason() != null, server, client);

    assertThat(connection.closeReason()).isEqualTo("the match is over");
    assertThat(heard).containsExactly("spawn 1", "DISCONNECTED 1").inOrder();
  }

  @Test
  void aHostServesARemotePlayerAndItsOwn() {
    int id = server.spawn(new CoreActor());
    try (World local = new World(GameSchema.get())) {
      client.connect(server.listen(TCP));
      local.connect(server.listen(MEM));

      Ticking.until(
          () -> Stream.of(client, local).allMatch(each -> each.find(id, CoreActor.class) != null),
          server,
          client,
          local);

      assertThat(server.connections()).hasSize(2);
    }
  }
}
