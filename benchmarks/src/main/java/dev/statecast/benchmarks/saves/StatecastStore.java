package dev.statecast.benchmarks.saves;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Character;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** A world's own save and load. */
final class StatecastStore implements Store {
  private final World world = newWorld();

  StatecastStore(List<Character> characters) {
    characters.forEach(world::spawn);
  }

  /** It has NetIds for a million actors. */
  static World newWorld() {
    return new World(GameSchema.get(), WorldOptions.defaults().withConnectionIds(1, 2));
  }

  @Override
  public void save(OutputStream out) throws IOException {
    world.saveAll(out);
  }

  @Override
  public List<?> load(InputStream in) throws IOException {
    return newWorld().load(in).actors();
  }
}
