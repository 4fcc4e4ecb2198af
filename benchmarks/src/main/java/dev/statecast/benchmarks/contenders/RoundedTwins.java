package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Rounded.RoundedCharacter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs a contender on twins of the crowd that declare a precision. Copying the changes to the twins
 * is not timed, as making them is not.
 */
final class RoundedTwins<C extends Contender> implements Contender {
  final C contender;
  private final List<Character> crowd;
  private final List<RoundedCharacter> twins;

  RoundedTwins(List<Character> crowd, Function<List<RoundedCharacter>, C> create) {
    this.crowd = crowd;
    twins = Stream.generate(RoundedCharacter::new).limit(crowd.size()).toList();
    contender = create.apply(twins);
  }

  @Override
  public void prepare() {
    for (int i = 0; i < crowd.size(); i++) {
      twins.get(i).copy(crowd.get(i));
    }
    contender.prepare();
  }

  @Override
  public long frame() {
    return contender.frame();
  }

  @Override
  public void close() {
    contender.close();
  }
}
