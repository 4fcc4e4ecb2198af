package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adapters that a jar on the class path offers, and the advice for a type that has none. */
class LibrariesTest {
  private static final String HERO =
      "@Replicated public class Hero { @ReplicatedProperty org.acme.math.Angle angle; @ReplicatedProperty org.acme.Dot dot; }";
  private static final String ADAPTER =
      """
      public static class %1$s implements Adapter<org.acme.math.Angle, %2$s> {
        public %1$s() {}
        public %2$s toWire(org.acme.math.Angle value, %2$s reuse) { return null; }
        public org.acme.math.Angle fromWire(%2$s wire, org.acme.math.Angle reuse) { return reuse; }
      }
      """;

  @TempDir Path folder;

  private Project library() throws IOException {
    return new Project(folder.resolve("library"))
        .option("-Xlint:-processing")
        .build(
            "package org.acme.math; public class Angle {}",
            "package org.acme; public class Dot { public int x; }",
            "package org.acme; public class Newer {}",
            "package dev.statecast.adapters.org.acme; @AdapterLibrary(adapters = Library.AsFloat.class, structs = {org.acme.Newer.class, org.acme.Dot.class}) public class Library {"
                + ADAPTER.formatted("AsFloat", "Float")
                + "}");
  }

  private String describe(Project library, String... sources) throws Exception {
    return new Project(folder.resolve("game"))
        .dependsOn(library)
        .build(sources)
        .description("game.GameSchema");
  }

  @Test
  void aLibraryNeedsNoConfigurationEvenIfOneOfItsTypesIsMissing() throws Exception {
    Project library = library();
    Files.delete(library.classes.resolve("org/acme/Newer.class"));
    assertThat(describe(library, HERO))
        .contains("Hero.angle = 1 float?\nHero.dot = 2 struct:org.acme.Dot\n");
  }

  @Test
  void theGamesOwnAdapterWins() throws Exception {
    String own =
        "@Schema(adapters = Own.AsText.class) public class Own {"
            + ADAPTER.formatted("AsText", "String")
            + "}";
    assertThat(describe(library(), HERO, own)).contains("Hero.angle = 1 string\n");
  }

  @Test
  void theErrorNamesTheFixThatFits() throws Exception {
    Map<String, String> fixes =
        Map.of(
            "com.badlogic.gdx.math.Vector2", "Add dev.statecast:statecast-gdx",
            "org.joml.Vector3fc", "Add dev.statecast:statecast-joml",
            "java.awt.Point", "List it in @Schema(structs = Point.class)",
            "java.util.Date", "Use another type",
            "org.acme.Region", "It holds a resource of this machine: list it in @Schema(assets",
            "game.Own", "Mark it @Replicated if it is an actor or @ReplicatedStruct");
    List<String> sources =
        new ArrayList<>(
            List.of(
                "package com.badlogic.gdx.math; public class Vector2 {}",
                    "package org.joml; public interface Vector3fc {}",
                "package org.acme; public class Region { java.io.Closeable texture; }",
                    "public class Own {}"));
    fixes
        .keySet()
        .forEach(
            type ->
                sources.add(
                    "@Replicated class Holder%s { @ReplicatedProperty %s value; }"
                        .formatted(sources.size(), type)));

    String errors = Branch.messages(new Project(folder).compile(sources.toArray(String[]::new)));

    fixes.forEach(
        (type, fix) -> assertThat(errors).contains(type + " cannot be replicated. " + fix));
  }
}
