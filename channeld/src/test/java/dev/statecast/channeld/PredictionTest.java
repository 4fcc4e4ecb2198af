package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each owner's report rides beside the bytes that the gateway shares out. */
class PredictionTest {
  record Stride(float length) {}

  @Replicated
  static class Walker {
    @ReplicatedProperty(precision = 0.5)
    float x;

    @ReplicatedProperty String trail = "";

    @Predicted
    void walk(Stride stride, Step step) {
      x += stride.length();
      trail = stride.length() == 0 ? trail : Float.toString(x).repeat(20);
    }
  }

  private final ModelGateway model = new ModelGateway(3);
  private long nanos;

  private final Transport throughModel =
      new Transport() {
        @Override
        public Set<String> schemes() {
          return Set.of("model");
        }

        @Override
        public Acceptor listen(URI uri, int maxMessageBytes) {
          return model.connect().listen(ModelGateway.WEST, maxMessageBytes);
        }

        @Override
        public Link connect(URI uri, int maxMessageBytes) {
          return model.connect().dial(ModelGateway.WEST, maxMessageBytes);
        }

        @Override
        public void close() {}
      };

  private World newWorld() {
    return new World(
        GameSchema.get(),
        WorldOptions.defaults().withClock(() -> nanos).withTransport(throughModel));
  }

  @Test
  void everyOwnerPredictsItsWalkerWithNoCorrection() {
    World server = newWorld();
    server.listen("model://gateway");
    model.settle();
    Simulation.of(server, 60);
    server.onConnection(
        player -> {
          Walker walker = new Walker();
          server.spawn(walker);
          server.setOwner(walker, player);
        });
    List<World> worlds = new ArrayList<>(List.of(server));
    List<Simulation> simulations = new ArrayList<>();
    for (int i = 1; i <= 4; i++) {
      World client = newWorld();
      client.connect("model://gateway");
      Stride stride = new Stride(i * 0.07f);
      simulations.add(Simulation.of(client, 60));
      simulations.get(i - 1).input(Stride.class, () -> stride);
      worlds.add(client);
    }

    for (int frame = 0; frame < 300; frame++) {
      nanos += 1_000_000_000 / 60;
      worlds.forEach(World::tick);
      model.settle();
    }

    for (int i = 1; i <= 4; i++) {
      World client = worlds.get(i);
      Walker mine =
          client.all(Walker.class).stream().filter(client::isOwned).findAny().orElseThrow();
      Walker original = server.find(client.netId(mine), Walker.class);
      assertThat(original.x).isGreaterThan(280 * i * 0.07f);
      assertThat(mine.x).isGreaterThan(original.x);
      assertThat(simulations.get(i - 1).corrections()).isEqualTo(0);
    }
    assertWithMessage("the server's channel and shared ones")
        .that(model.channelCount())
        .isGreaterThan(1);
    worlds.forEach(World::close);
  }
}
