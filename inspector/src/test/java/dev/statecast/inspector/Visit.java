package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.state.Remote;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A page that looks at one world of a test network, with no HTTP between them. */
final class Visit {
  static final int TICKS_A_SECOND = 10;

  private final Consumer<Duration> tickAfter;
  private final Watch watch;

  Visit(TestNetwork network, World world) {
    this(
        world,
        time -> {
          network.advance(time);
          network.tick();
        });
  }

  /** {@code tickAfter} moves the clock on, and ticks every world. */
  Visit(World world, Consumer<Duration> tickAfter) {
    this.tickAfter = tickAfter;
    watch = new Watch(world, () -> {});
    Internals.engine(world).probe.listener = watch;
  }

  /** Takes one tick, in which the clock stands still. */
  Answer ask(String query) {
    try {
      Query parsed = Query.parse(query);
      CompletableFuture<Snapshot> snapshot = watch.ask(parsed);
      tickAfter.accept(Duration.ZERO);
      return Answer.to(parsed, snapshot.getNow(null));
    } catch (Refusal e) {
      throw new AssertionError(e);
    }
  }

  /** The part of a query that looks through a connection. */
  static String through(Connection connection) {
    return "&connection=" + ((Remote) connection).serial;
  }

  /** The part of a query that narrows it to a channel. */
  String in(String channel) {
    List<ChannelTable.Row> rows = ask("view=channels&search=" + channel).channels().rows();
    assertThat(rows).hasSize(1);
    return "&channel=" + rows.get(0).key();
  }

  /** Plays one second with the page open. */
  Second measure(Runnable eachTick) {
    ask("");
    play(eachTick);
    List<Second> seconds = ask("").seconds();
    return seconds.get(seconds.size() - 1);
  }

  /** Plays one second in which the page asks nothing. */
  void play(Runnable eachTick) {
    for (int tick = 0; tick < TICKS_A_SECOND; tick++) {
      eachTick.run();
      tickAfter.accept(Duration.ofSeconds(1).dividedBy(TICKS_A_SECOND));
    }
  }
}
