package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.CompiledSchema;
import dev.statecast.testkit.SchemaSources;
import dev.statecast.testkit.TestNetwork;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client and a server of two versions of one game. */
class InputVersionsTest {
  private static final String FIRST =
      "record Move(float dx) {} @Replicated class Hero { @ReplicatedProperty(precision = 0.1) float x;"
          + " @Predicted void move(Move in, Step step) { x += 0.25f; } }";

  private static CompiledSchema compile(String classes, Path lock) throws Exception {
    CompiledSchema compiled =
        SchemaSources.of(
                "game.Game",
                "package game; import dev.statecast.annotations.*; import dev.statecast.prediction.*;"
                    + classes)
            .compile(lock);
    Files.writeString(lock, compiled.updatedLock());
    return compiled;
  }

  @ParameterizedTest
  @ValueSource(strings = {"field", "method", "property", "rename"})
  void theHeroStepsWithoutCorrections(String change, @TempDir Path folder) throws Exception {
    Path lock = Files.writeString(folder.resolve("game.lock"), "statecast-lock 1");
    String second =
        switch (change) {
          case "field" -> FIRST.replace("float dx", "String why, float dx");
          case "method" ->
              FIRST.replace("@Predicted", "@Predicted void aim(Move in, Step step) {} @Predicted");
          case "property" ->
              FIRST
                  .replace("float x;", "float x; @ReplicatedProperty(precision = 0.1) float a;")
                  .replace("x +=", "a++; x +=");
          default ->
              FIRST.replace("@Predicted void move", "@Predicted(formerly = \"move\") void walk");
        };
    WorldSchema older = compile(FIRST, lock).schema();
    WorldSchema newer = compile(second, lock).schema();
    assertPredicts(older, newer);
    assertPredicts(newer, older);
  }

  private static void assertPredicts(WorldSchema clients, WorldSchema servers) throws Exception {
    try (TestNetwork network = new TestNetwork(servers)) {
      World client = network.addClient(clients, WorldOptions.defaults());
      client.onWarning(aboutANewerField -> {});
      network.settle();
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
      Simulation onServer = Simulation.of(network.server(), 60);
      Simulation onClient = Simulation.of(client, 60);
      var constructor =
          servers.getClass().getClassLoader().loadClass("game.Hero").getDeclaredConstructor();
      constructor.setAccessible(true);
      Object hero = constructor.newInstance();
      network.server().spawn(hero);
      network.server().setOwner(hero, network.connectionTo(client));
      for (int i = 0; i < 200; i++) {
        network.advance(Duration.ofMillis(16));
        network.tick();
      }
      assertThat(onClient.isPredicted(client.all(Object.class).get(0))).isTrue();
      assertThat(onServer.idleSteps()).isEqualTo(0);
      assertThat(onClient.corrections()).isEqualTo(0);
    }
  }
}
