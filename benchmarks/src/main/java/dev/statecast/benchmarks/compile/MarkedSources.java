package dev.statecast.benchmarks.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A game of any number of marked classes, each with 20 properties of the usual kinds. */
final class MarkedSources {
  private static final int CLASSES_PER_PACKAGE = 25;
  private static final int LAYERS = 5;

  private static final String VALUES =
      """
      package game;

      @dev.statecast.annotations.Schema
      public final class Values {
        public enum Mode { IDLE, WALKING, FIGHTING }

        public record Item(String name, int count) {}
      }
      """;

  private static final String ACTOR =
      """
      package %s;

      import dev.statecast.annotations.*;
      import game.Values.*;
      import java.util.*;

      @Replicated
      public class %s extends %s {
        @ReplicatedProperty public float x, y, z, yaw, speed, stamina;
        @ReplicatedProperty int level, team, score;
        @ReplicatedProperty long experience;
        @ReplicatedProperty boolean alive, visible;
        @ReplicatedProperty(onChange = "healthChanged") private int health;
        @ReplicatedProperty(condition = Condition.OWNER_ONLY) private int gold;
        @ReplicatedProperty String name;
        @ReplicatedProperty Mode mode;
        @ReplicatedProperty %s target;
        @ReplicatedProperty final int[] slots = new int[40];
        @ReplicatedProperty final List<Item> items = new ArrayList<>();
        @ReplicatedProperty Map<String, Integer> skills = new HashMap<>();

        private void healthChanged(int previous) {}
      }
      """;

  private MarkedSources() {}

  static void write(Path root, int classes) throws IOException {
    write(root, "game", "Values", VALUES);
    for (int i = 0; i < classes; i++) {
      String packageName = "game.zone" + i / CLASSES_PER_PACKAGE;
      String name = "Actor" + i;
      String superclass = i % LAYERS == 0 ? "Object" : "Actor" + (i - 1);
      write(root, packageName, name, ACTOR.formatted(packageName, name, superclass, name));
    }
  }

  private static void write(Path root, String packageName, String name, String text)
      throws IOException {
    Path folder = Files.createDirectories(root.resolve(packageName.replace('.', '/')));
    Files.writeString(folder.resolve(name + ".java"), text);
  }
}
