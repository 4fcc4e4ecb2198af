package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Interpolation;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.core.CoreActor;
import dev.statecast.tests.interest.InterestUnit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** The code of docs/networking.md. */
class NetworkingPageTest {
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

      InterestUnit hero = new InterestUnit();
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
      CoreActor original = new CoreActor();
      original.x = 3;
      network.server().spawn(original);

      Interpolation<CoreActor> smooth = client.interpolate(CoreActor.class, Duration.ofMillis(100));
      Interpolation.Track<CoreActor> x = smooth.linear(actor -> actor.x, 10); // 10: a teleport
      Interpolation.Track<CoreActor> y = smooth.linear(actor -> actor.y, 10);
      network.settle();
      List<String> screen = new ArrayList<>();
      for (CoreActor actor : client.all(CoreActor.class)) {
        screen.add(x.get(actor) + ", " + y.get(actor));
      }

      assertThat(screen).containsExactly("3.0, 0.0");
    }
  }
}
