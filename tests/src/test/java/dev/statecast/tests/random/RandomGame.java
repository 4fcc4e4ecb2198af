package dev.statecast.tests.random;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Drives a seeded game on a {@link TestNetwork}: its frames, its clock, its faults and the report
 * of a failure. A subclass says what may happen in a frame, and what must hold.
 */
public abstract class RandomGame implements AutoCloseable {
  /** What can happen to a world's links. */
  public enum Fault {
    STALL,
    CUT,
    SILENT_CUT,
    /** A cut, after which dialling fails for up to two seconds. */
    OUTAGE
  }

  private static final int MOVES_SHOWN = 25;

  public final TestNetwork network;
  protected final Random random;

  private final int seed;
  private final Duration tickTime;
  private final Set<World> disturbed = new LinkedHashSet<>();
  private final List<String> moves = new ArrayList<>();

  /** The thread that is inside a tick, if one is. */
  private Thread ticker;

  protected RandomGame(int seed, TestNetwork network, Duration tickTime) {
    this.seed = seed;
    this.network = network;
    this.tickTime = tickTime;
    // The first values of small seeds are alike.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  /** These seeds, unless {@code -Dseeds=N} sets their count or {@code -Dseed=N} picks one. */
  public static IntStream seeds(int first, int count) {
    Integer only = Integer.getInteger("seed");
    return only == null
        ? IntStream.range(first, first + Integer.getInteger("seeds", count))
        : IntStream.of(only);
  }

  /** Has a world reuse its replicas of a class, so that anything left in one shows. */
  public static <T> void pool(World world, Class<T> type, Supplier<T> constructor) {
    Deque<T> pool = new ArrayDeque<>();
    world.factory(type, () -> pool.isEmpty() ? constructor.get() : pool.remove(), pool::add);
  }

  /** One of the choices, or null if there is none. */
  public static <T> T pick(Random random, List<T> choices) {
    return choices.isEmpty() ? null : choices.get(random.nextInt(choices.size()));
  }

  protected final <T> T pick(List<T> choices) {
    return pick(random, choices);
  }

  /** Makes one frame's moves. */
  protected abstract void move();

  /** Checks what must hold after every tick. */
  protected void checkTick() {}

  /** Does what the game needs before it can settle. */
  protected void windDown() {}

  /** Checks what must hold of a settled game, besides that it has converged. */
  protected void checkSettled() {}

  /** Plays frames, each of some moves and a tick. */
  public final void play(int frames) {
    reportingTheSeed(
        () -> {
          for (int frame = 0; frame < frames; frame++) {
            move();
            tick();
          }
        });
  }

  /** Ends every fault, lets all that is in flight arrive, and checks that replicas converge. */
  public final void settle() {
    note("settle");
    reportingTheSeed(
        () -> {
          for (World world : disturbed) {
            network.resume(world);
            network.failDialling(world, Duration.ZERO);
          }
          windDown();
          runTicks(network::settle);
          network.assertConverged();
          checkSettled();
        });
  }

  @Override
  public final void close() {
    network.close();
  }

  protected void tick() {
    note("tick");
    network.advance(tickTime);
    runTicks(network::tick);
  }

  /** Whether the caller runs inside one of this game's ticks, on the thread that makes it. */
  protected final boolean isInTick() {
    return Thread.currentThread().equals(ticker);
  }

  /** Adds a client. The first and every other one get protobuf, and the rest are packed. */
  protected final World addClientOfNextEncoding() {
    boolean packs = network.clients().size() % 2 == 1;
    return network.addClient(GameSchema.get(), WorldOptions.defaults().withPackedEncoding(packs));
  }

  /** Lets one of these faults happen. One that is given twice is twice as likely. */
  protected final void disturb(World world, Fault... faults) {
    Fault fault = pick(List.of(faults));
    note(fault + " of " + network.address(world));
    disturbed.add(world);
    switch (fault) {
      case STALL -> network.stall(world);
      case CUT -> network.cut(world);
      case SILENT_CUT -> network.cutSilently(world);
      case OUTAGE -> {
        network.cut(world);
        network.failDialling(world, Duration.ofMillis(random.nextInt(2000)));
      }
    }
  }

  /** Notes a move, for the report of a failure. */
  protected final void note(String move) {
    moves.add(move);
  }

  private void runTicks(Runnable ticks) {
    ticker = Thread.currentThread();
    try {
      ticks.run();
    } finally {
      ticker = null;
    }
    checkTick();
  }

  private void reportingTheSeed(Runnable part) {
    try {
      part.run();
    } catch (AssertionError | RuntimeException e) {
      List<String> last = moves.subList(Math.max(0, moves.size() - MOVES_SHOWN), moves.size());
      throw new AssertionError(e + "\nreplay with -Dseed=" + seed + "; it ended with " + last, e);
    }
  }
}
