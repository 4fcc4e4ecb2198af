package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game with metrics needs only the jars of the features that it uses. */
class MetricsIT {
  private static final String WATCH =
      """
      package game;

      import dev.statecast.World;
      import dev.statecast.micrometer.*;
      import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

      public final class Watch {
        private Watch() {}

        public static void main(String[] args) {
          SimpleMeterRegistry registry = new SimpleMeterRegistry();
          try (World world = new World(GameSchema.get())) {
            new WorldMetrics(world).bindTo(registry);
            %s
            world.tick();
            System.out.println(registry.get("statecast.tick").timer().count() + " tick");
            registry.getMeters().forEach(meter -> System.out.println(meter.getId().getName()));
          }
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aGameWithNoOtherFeature(boolean isModule) throws Exception {
    Project arena = Arena.in(folder, "arena");
    if (isModule) {
      arena.with("module game { requires dev.statecast.micrometer; }");
    }

    assertThat(watch(arena, "").lines().toList()).containsAtLeast("1 tick", "statecast.refusals");
  }

  @Test
  void aModuleThatPredicts() throws Exception {
    Project race =
        Race.in(folder, "race")
            .with(
                "module game { requires dev.statecast.micrometer; requires dev.statecast.prediction; }");
    String binds =
        "new SimulationMetrics(dev.statecast.prediction.Simulation.of(world, 50)).bindTo(registry);";

    assertThat(watch(race, binds)).contains("statecast.prediction.corrections");
  }

  @Test
  void aModuleWithRoomsAndNoPrediction() throws Exception {
    Project lobby =
        new Project(folder, "lobby")
            .dependsOn(Jars.ROOMS)
            .with(
                "module game { requires dev.statecast.micrometer; requires dev.statecast.rooms; }",
                """
                package game;

                @dev.statecast.annotations.Schema(include = dev.statecast.rooms.RoomsSchema.class)
                @dev.statecast.annotations.Replicated
                class Table {}
                """);
    String binds = "new RoomMetrics(dev.statecast.rooms.RoomServer.of(world)).bindTo(registry);";

    assertThat(watch(lobby, binds)).contains("statecast.rooms.refusals");
  }

  private static String watch(Project game, String binds) throws IOException {
    game.with(WATCH.formatted(binds))
        .dependsOn(
            Jars.named("statecast-micrometer"),
            Jars.named("micrometer-core"),
            Jars.named("micrometer-commons"))
        .strict();
    assertThat(game.compile().orFail()).isEmpty();
    return game.run("game.Watch").orFail();
  }
}
