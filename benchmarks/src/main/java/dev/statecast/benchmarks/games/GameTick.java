package dev.statecast.benchmarks.games;

import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.contenders.Contender;
import dev.statecast.benchmarks.contenders.StatecastSender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A server's {@code tick()} in one game, with one subscriber whose bytes are dropped. */
final class GameTick implements Alternation.Task {
  /** More than it takes to send the subscriber the whole world. */
  private static final int SETTLING_FRAMES = 50;

  private static final int COUNTED_FRAMES = 200;

  private final Game game;
  private final Contender sender;

  GameTick(GameKind kind) {
    game = kind.create();
    sender = new StatecastSender(game.actors(), 1);
  }

  /**
   * Prints the bytes of a frame of each named game, and then its time and garbage. After those come
   * the time and garbage of reading the holdings once, if they are among the games.
   */
  public static void main(String[] args) {
    List<GameKind> kinds = Arrays.stream(args).map(GameKind::valueOf).toList();
    List<GameTick> ticks = kinds.stream().map(GameTick::new).toList();
    ticks.forEach(tick -> System.out.print(tick.steadyBytes() + " "));
    List<Alternation.Task> tasks = new ArrayList<>(ticks);
    if (kinds.contains(GameKind.HOLDINGS)) {
      tasks.add(new ReadingHoldings());
    }
    // A running game's objects are long since in the old generation, and so are its tables.
    System.gc();
    System.out.println(Alternation.measure(tasks));
    ticks.forEach(tick -> tick.sender.close());
  }

  /** The mean of a fixed run of frames, so that it does not depend on the machine's speed. */
  double steadyBytes() {
    long bytes = 0;
    for (int frame = -SETTLING_FRAMES; frame < COUNTED_FRAMES; frame++) {
      prepare();
      long sent = sender.frame();
      bytes += frame < 0 ? 0 : sent;
    }
    return (double) bytes / COUNTED_FRAMES;
  }

  @Override
  public void prepare() {
    game.advance();
  }

  @Override
  public void run() {
    sender.frame();
  }

  static final class ReadingHoldings implements Alternation.Task {
    private final Holdings holdings = new Holdings();

    /** Stored so that the compiler cannot drop the reads. */
    long checksum;

    @Override
    public void prepare() {
      holdings.advance();
    }

    @Override
    public void run() {
      checksum += holdings.readAll();
    }
  }
}
