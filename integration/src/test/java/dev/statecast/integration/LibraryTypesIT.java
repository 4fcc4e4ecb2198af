package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game with libGDX's and JOML's types, a listed struct and a struct's private subclass. */
class LibraryTypesIT {
  private static final String PLAY =
      """
      package game;
      import com.badlogic.gdx.math.*;
      import com.badlogic.gdx.math.collision.Sphere;
      import com.badlogic.gdx.utils.Array;
      @Schema(structs = lib.Span.class)
      public final class Play {
        @ReplicatedStruct abstract static class Item { int count; }
        private static final class Sword extends Item { private int damage; }
        @ReplicatedStruct static class Slot<T> { private T content; }
        private enum Deck { UPPER, LOWER }
        private record Berth(int row, Deck deck) {}
        @Replicated static class Ship {
          @ReplicatedProperty Berth berth;
          @ReplicatedProperty final Vector2 position = new Vector2();
          @ReplicatedProperty Sphere shield;
          @ReplicatedProperty final org.joml.Matrix4f transform = new org.joml.Matrix4f();
          @ReplicatedProperty final org.joml.Vector3f heading = new org.joml.Vector3f();
          @ReplicatedProperty Array<Slot<Item>> cargo = new Array<>();
          @ReplicatedProperty lib.Span span;
        }

        private Play() {}

        public static void main(String[] arguments) throws Exception {
          Ship ship = new Ship();
          Sword sword = new Sword();
          sword.damage = 4;
          ship.position.y = 1;
          ship.shield = new Sphere(new Vector3(0, 0, 2), 1);
          ship.transform.translate(3, 0, 0);
          ship.heading.z = 6;
          ship.cargo.add(new Slot<>());
          ship.cargo.first().content = sword;
          ship.berth = new Berth(7, Deck.LOWER);
          ship.span = new lib.Span(5);
          try (dev.statecast.World world = new dev.statecast.World(GameSchema.get())) {
            world.spawn(ship);
            Ship copy = world.loadJson(world.toJson(ship)).root(Ship.class);
            System.out.println(copy.position.y + " " + copy.shield.center.z + " " + copy.transform.m30() + " "
                + ((Sword) copy.cargo.first().content).damage + " " + copy.span.length() + " " + copy.heading.z
                + " " + copy.berth.row() + " " + copy.berth.deck());
          }
        }
      }
      """;
  private static final String PRINTED = "1.0 2.0 3.0 4 5 6.0 7 LOWER";
  private static final String MODULE =
      "module game { requires dev.statecast; requires dev.statecast.gdx; requires dev.statecast.joml; requires org.joml; requires lib; }";
  private static final List<Path> ADAPTERS =
      List.of(Jars.named("statecast-gdx"), Jars.named("statecast-joml"));

  @TempDir Path folder;

  private Path library(String directive) throws IOException {
    return new Project(Files.createTempDirectory(folder, ""), "lib")
        .with(
            "module lib { requires dev.statecast.annotations; exports lib; " + directive + " }",
            "package lib; public class Span { private final int length; public Span(int length) { this.length = length; } public int length() { return length; } }")
        .build()
        .jar();
  }

  private Project game(String name, Path library) throws IOException {
    return new Project(folder, name)
        .with(PLAY)
        .dependsOn(ADAPTERS.toArray(Path[]::new))
        .dependsOn(Jars.named("gdx"), Jars.named("joml"), library);
  }

  @Test
  void javacAndEcjFindTheAdaptersAndGenerateTheSameBytes() throws Exception {
    Path library = library("");
    Project javac = game("javac", library).strict().build();
    Project ecj = game("ecj", library).using(JavaCompiler.ECJ).build();

    assertThat(ecj.outputs()).containsExactlyEntriesIn(javac.outputs());
    assertThat(ecj.run("game.Play").orFail()).contains(PRINTED);
  }

  @Test
  void onTheModulePathALibraryMustOpenItsPrivateFields() throws Exception {
    assertThat(game("closed", library("")).with(MODULE).compile().failure())
        .contains("Its field length is not public, and the module lib does not open lib.");
    assertThat(
            game("open", library("opens lib to game;"))
                .with(MODULE)
                .build()
                .run("game.Play")
                .orFail())
        .contains(PRINTED);
  }

  @Test
  @Tag("slow")
  void aShrunkGameHasTheRulesThatItNeeds() throws Exception {
    Path library = library("");
    Project game = game("game", library).options("-Astatecast.privateAccess=field").build();
    List<Path> program = new ArrayList<>(game.libraries);
    program.remove(Jars.PROTOBUF);
    program.add(0, game.jar());
    Path output = folder.resolve("shrunk.jar");
    StringBuilder rules = new StringBuilder();
    for (Path jar : program) {
      rules.append("-injars '%s'(!module-info.class,!META-INF/**,**.class)\n".formatted(jar));
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        for (var entry :
            zip.stream().filter(each -> each.getName().matches("META-INF/proguard/.+")).toList()) {
          rules.append(
              new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
        }
      }
    }
    rules.append(
        """
        -libraryjars '%s'
        -libraryjars '%s'
        -outjars '%s'
        -repackageclasses
        -allowaccessmodification
        -dontwarn org.jspecify.**,com.badlogic.**,org.joml.**
        -dontnote
        -keep class game.Play { public static void main(java.lang.String[]); }
        """
            .formatted(Jars.PROTOBUF, ShrinkerIT.jdkClasses(folder), output));
    Path configuration = Files.writeString(folder.resolve("game.pro"), rules);
    Command.run(
            folder,
            Command.java(
                List.of(
                    "-cp",
                    System.getProperty("java.class.path"),
                    "proguard.ProGuard",
                    "@" + configuration)))
        .orFail();

    Outcome played =
        Command.run(
            folder,
            Command.java(
                List.of(
                    "-Djoml.nounsafe",
                    "-cp",
                    Jars.path(List.of(output, Jars.PROTOBUF)),
                    "game.Play")));
    assertThat(played.orFail()).contains(PRINTED);
  }
}
