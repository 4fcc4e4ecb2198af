package dev.statecast.inspector;

import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A page that looks at one world of a test network, with no HTTP between them. */
final class Visit {
  static final int TICKS_A_SECOND = 10;

  private final TestNetwork network;
  private final Watch watch;

  Visit(TestNetwork network, World world) {
    this.network = network;
    watch = new Watch(world, () -> {});
    Internals.engine(world).probe.listener = watch;
  }

  /** Takes one tick, in which the clock stands still. */
  Answer ask(String query) {
    try {
      CompletableFuture<Answer> answer = watch.ask(Query.parse(query));
      network.tick();
      return answer.getNow(null);
    } catch (Refusal e) {
      throw new AssertionError(e);
    }
  }

  /** Plays one second with the page open. */
  Second measure(Runnable eachTick) {
    ask("");
    for (int tick = 0; tick < TICKS_A_SECOND; tick++) {
      eachTick.run();
      network.advance(Duration.ofSeconds(1).dividedBy(TICKS_A_SECOND));
      network.tick();
    }
    List<Second> seconds = ask("").seconds();
    return seconds.get(seconds.size() - 1);
  }
}
