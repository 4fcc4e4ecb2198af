package dev.statecast.benchmarks.games;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Twin;
import dev.statecast.benchmarks.workload.Workload;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The reference actors in one mix, or twins of them. */
final class Crowd implements Game {
  private static final int ACTORS = 10_000;

  private final Workload workload;
  private final List<Character> characters;
  private List<? extends Twin> twins = List.of();

  Crowd(Mix mix) {
    workload = new Workload(ACTORS, mix);
    characters = workload.characters();
  }

  Crowd(Mix mix, Supplier<? extends Twin> twin) {
    this(mix);
    twins = Stream.generate(twin).limit(ACTORS).toList();
    characters.forEach(this::copyToTwin);
  }

  @Override
  public List<?> actors() {
    return twins.isEmpty() ? characters : twins;
  }

  @Override
  public void advance() {
    workload.advance(twins.isEmpty() ? changed -> {} : this::copyToTwin);
  }

  private void copyToTwin(Character character) {
    twins.get(character.controllerId - 1).copy(character);
  }
}
