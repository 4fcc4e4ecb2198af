package dev.statecast.tests.saves;

import static dev.statecast.tests.saves.Saves.newWorld;

import dev.statecast.World;
import java.io.IOException;
import java.nio.file.Path;

/** A process that saves one file again and again, and prints the number of each finished save. */
final class SaveForever {
  static final int HEROES = 2_000;

  private SaveForever() {}

  static Process start(Path file) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            SaveForever.class.getName(),
            file.toString())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  public static void main(String[] args) throws IOException {
    World world = newWorld();
    for (int i = 0; i < HEROES; i++) {
      world.spawn(SavedHero.named("hero ".repeat(40)));
    }
    // Printing fails once the test has gone, so this never outlives it.
    for (int round = 1; !System.out.checkError(); round++) {
      for (SavedHero hero : world.all(SavedHero.class)) {
        hero.health = round;
      }
      world.saveAll(Path.of(args[0]));
      System.out.println(round);
    }
  }
}
