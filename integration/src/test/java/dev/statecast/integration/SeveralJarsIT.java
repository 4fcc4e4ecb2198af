package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An engine, a mod and a game, each compiled apart, on the class path and on the module path. */
class SeveralJarsIT {
  private static final String PAWN =
      """
      package engine;
      @Replicated public abstract class Pawn {
        @ReplicatedProperty private final Pose pose = new Pose();
        @ReplicatedProperty private int speed;
        protected Pawn() {}
        public void run() { speed = 7; pose.turn(); }
        @Override public String toString() { return speed + " " + pose; }
      }
      """;
  private static final String POSE =
      """
      package engine;
      @ReplicatedStruct public class Pose {
        private float angle;
        public Pose() {}
        public void turn() { angle = 90; }
        @Override public String toString() { return "at " + angle; }
      }
      """;
  private static final String SKY =
      "package engine; @Replicated public class Sky { public Sky() {} }";
  private static final String DRAGON =
      """
      package mod;
      @Schema(name = "Mod") @Replicated public class Dragon {
        @ReplicatedProperty private String name;
        private Dragon() {}
        public Dragon(String name) { this.name = name; }
        @Override public String toString() { return name; }
      }
      """;
  private static final String HERO =
      """
      package game;
      @Replicated class Hero extends engine.Pawn {
        @ReplicatedProperty engine.Pose aim = new engine.Pose();
        @Override public String toString() { return super.toString() + " aims " + aim; }
      }
      """;
  private static final String MAIN =
      """
      package game;
      import dev.statecast.World;
      @Schema(include = {engine.GameSchema.class, mod.ModSchema.class})
      public class Main {
        public static void main(String[] args) {
          try (World server = new World(GameSchema.get()); World client = new World(GameSchema.get())) {
            Hero hero = new Hero();
            hero.run();
            hero.aim.turn();
            server.spawn(hero);
            server.spawn(new mod.Dragon("Ember"));
            client.connect(server.listen("mem://game"));
            for (int frame = 0; frame < 10; frame++) { server.tick(); client.tick(); }
            System.out.println(client.all(Hero.class) + " " + client.all(mod.Dragon.class));
          }
        }
      }
      """;
  private static final String SEEN = "[7 at 90.0 aims at 90.0] [Ember]";

  @TempDir Path folder;

  private Path library(String name, boolean modular, String... sources) throws IOException {
    Project library = new Project(folder, name).strict().with(sources);
    if (modular) {
      library.with(
          "module %1$s { requires transitive dev.statecast; exports %1$s; }".formatted(name));
    }
    return library.build().jar();
  }

  private Project game(boolean modular) throws IOException {
    Project game =
        new Project(folder, "game")
            .with(HERO, MAIN)
            .dependsOn(
                library("engine", modular, PAWN, POSE, SKY), library("mod", modular, DRAGON));
    return modular ? game.with("module game { requires engine; requires mod; }") : game;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneSchemaJoinsThemAll(boolean modular) throws Exception {
    Project game = game(modular).strict().build();
    assertThat(game.classesOf("game.GameSchema"))
        .containsExactly("engine.Pawn", "engine.Sky", "mod.Dragon", "game.Hero");
    assertThat(game.run("game.Main").orFail().strip()).isEqualTo(SEEN);
  }

  @Test
  void ecjJoinsThemToo() throws Exception {
    assertThat(game(false).using(JavaCompiler.ECJ).build().run("game.Main").orFail().strip())
        .isEqualTo(SEEN);
  }

  @Test
  void aModuleMayUseJarsThatHaveNoDescriptor() throws Exception {
    Project game =
        game(false).with("module game { requires dev.statecast; requires engine; requires mod; }");
    assertThat(game.build().run("game.Main").orFail().strip()).isEqualTo(SEEN);
  }

  @Test
  void aLayerInAPackageThatIsNotExportedIsAnErrorOnTheGamesClass() throws Exception {
    Project engine =
        new Project(folder, "engine")
            .with(
                "module engine { requires transitive dev.statecast; exports engine; }",
                "package engine; @Replicated public class Pawn extends engine.core.Node {}",
                "package engine.core; @Replicated public class Node { @ReplicatedProperty int x; }");
    String log =
        new Project(folder, "game")
            .dependsOn(engine.build().jar())
            .with(
                "module game { requires engine; }",
                "package game; @Replicated class Hero extends engine.Pawn {}")
            .compile()
            .failure();
    assertThat(log).containsMatch("Hero.java.*\\[StatecastInaccessibleType].*engine.core");
    assertThat(log).contains("1 error");
  }

  @Test
  void anEngineBuiltWithoutTheProcessorIsNamed() throws Exception {
    Project engine =
        new Project(folder, "engine")
            .options("-proc:none")
            .with(SKY.replace("{ public", "{ @ReplicatedProperty int x; public"))
            .build();
    Project game =
        new Project(folder, "game")
            .dependsOn(engine.jar())
            .with("package game; @Replicated class Night extends engine.Sky {}");
    assertThat(game.compile().failure()).containsMatch("\\[StatecastNotProcessed].*engine.Sky");
  }
}
