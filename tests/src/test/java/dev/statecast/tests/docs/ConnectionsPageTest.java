package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Interpolation;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** The code of docs/guides/connections.md and docs/guides/smooth-motion.md. */
class ConnectionsPageTest {
  private record Account(String name) {}

  private static Login lookUp(String token) {
    return token.equals("secret")
        ? Login.accept(new Account("ada"))
        : Login.refuse("unknown token");
  }

  @Test
  void errors() {
    List<String> errors = new ArrayList<>();
    try (World server = new World(GameSchema.get())) {
      server.onError((client, error) -> errors.add(error.getMessage()));

      Monster hero = new Monster();
      hero.name = "x".repeat(Limits.defaults().maxStringBytes() + 1);
      server.spawn(hero);
      server.tick();
    }
    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).contains("Limits.maxStringBytes");
  }

  @Test
  void loggingInAndResuming() {
    Executor database = Runnable::run;
    List<Object> players = new ArrayList<>();
    WorldOptions options =
        WorldOptions.defaults()
            .withResumeGrace(Duration.ofSeconds(20))
            .withLimits(Limits.defaults().withTimeout(Duration.ofSeconds(5)));
    try (TestNetwork network = new TestNetwork(GameSchema.get(), options)) {
      World server = network.server();
      World client = network.addWorld("the client", GameSchema.get(), WorldOptions.defaults());
      String address = network.address(server);

      server.authenticate(
          (peer, token) -> CompletableFuture.supplyAsync(() -> lookUp(token), database));
      server.onConnection(peer -> players.add(peer.account()));
      client.connect(address, "secret");

      network.settle();
      network.cut(client);
      network.settle();
      assertThat(players).containsExactly(new Account("ada"));
      assertThat(server.connections()).hasSize(1);
    }
  }

  @Test
  void smoothing() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      World client = network.client(0);
      Monster original = new Monster();
      original.x = 3;
      network.server().spawn(original);

      Interpolation<Monster> smooth = client.interpolate(Monster.class, Duration.ofMillis(100));
      Interpolation.Track<Monster> x = smooth.linear(monster -> monster.x, 10);
      Interpolation.Track<Monster> y = smooth.linear(monster -> monster.y, 10);
      network.settle();
      List<String> screen = new ArrayList<>();
      for (Monster monster : client.all(Monster.class)) {
        screen.add(x.get(monster) + ", " + y.get(monster));
      }

      assertThat(screen).containsExactly("3.0, 0.0");
    }
  }
}
