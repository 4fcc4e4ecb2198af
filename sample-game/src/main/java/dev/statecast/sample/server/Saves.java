package dev.statecast.sample.server;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.data.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file for each hero, with its pets and items. A crash leaves the old file or the new one whole.
 */
public final class Saves {
  private final @Nullable Path folder;

  private Saves(@Nullable Path folder) {
    this.folder = folder;
  }

  public static Saves in(Path folder) throws IOException {
    return new Saves(Files.createDirectories(folder));
  }

  /** For a world that is not meant to last. */
  public static Saves none() {
    return new Saves(null);
  }

  void save(World world, Character hero) throws IOException {
    if (folder != null) {
      world.save(hero, file(folder, hero.name));
    }
  }

  /** Spawns the hero of this name, or returns null if there is none. */
  @Nullable Character load(World world, String name) throws IOException {
    if (folder == null || Files.notExists(file(folder, name))) {
      return null;
    }
    return world.load(file(folder, name)).root(Character.class);
  }

  /** The prefix keeps a hero called Con from the names that Windows reserves. */
  private static Path file(Path folder, String name) {
    return folder.resolve("hero-" + Names.key(name) + ".save");
  }
}
