package dev.statecast;

import dev.statecast.internal.util.CopyOnWrite;
import dev.statecast.spi.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What is fixed when a world is made. Immutable. */
public final class WorldOptions {
  private static final int MAX_DIFF_THREADS = 64;
  private static final WorldOptions DEFAULTS = new WorldOptions(new Values());

  static final class Values extends CopyOnWrite<Values> {
    int connectionId;
    int connectionIdCount = 1;
    Limits limits = Limits.defaults();
    LongSupplier nanoClock = System::nanoTime;
    List<Transport> transports = List.of();
    @Nullable Duration resumeGrace;
    NetworkConditions conditions = NetworkConditions.perfect();
    boolean packs = true;
    int diffThreads = Math.min(4, Runtime.getRuntime().availableProcessors());
  }

  final Values values;

  private WorldOptions(Values values) {
    this.values = values;
  }

  /** The options of {@code new World(schema)}. */
  public static WorldOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Sets the prefix of the world's NetIds, from 1 to 8,191. Without it the id is 1, unless the
   * world connects before it spawns: then its peer gives it one.
   */
  public WorldOptions withConnectionId(int id) {
    return withConnectionIds(id, 1);
  }

  /** Gives the world several prefixes in a row, for more than 524,287 actors of its own. */
  public WorldOptions withConnectionIds(int first, int count) {
    if (count < 1 || count > NetId.MAX_CONNECTION_ID) {
      throw new IllegalArgumentException(
          "count " + count + " is not from 1 to " + NetId.MAX_CONNECTION_ID);
    }
    NetIdAllocator.checkConnectionId(first);
    NetIdAllocator.checkConnectionId(first + count - 1);
    return with(
        copy -> {
          copy.connectionId = first;
          copy.connectionIdCount = count;
        });
  }

  /** Sets the limits. */
  public WorldOptions withLimits(Limits newLimits) {
    return with(copy -> copy.limits = Objects.requireNonNull(newLimits));
  }

  /** Sets the clock behind timeouts and intervals, in place of {@link System#nanoTime}. */
  public WorldOptions withClock(LongSupplier nanos) {
    return with(copy -> copy.nanoClock = Objects.requireNonNull(nanos));
  }

  /** Adds a transport, which goes before any other for its schemes. The world closes it. */
  public WorldOptions withTransport(Transport transport) {
    List<Transport> more = new ArrayList<>(values.transports);
    more.add(0, transport);
    return with(copy -> copy.transports = List.copyOf(more));
  }

  /**
   * Lets a peer that dialled in keep its connection for this long after its link drops. The peer
   * dials again by itself, and is sent what it has missed; after that time it {@linkplain
   * Connection#successor joins anew}. Zero closes the connection at once.
   *
   * <p>The default is zero, except on a server of a {@link Cluster}. There links resume for five
   * seconds, and a client does not join anew.
   */
  public WorldOptions withResumeGrace(Duration grace) {
    if (grace.isNegative() || grace.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException("the grace period must be from zero to a day: " + grace);
    }
    return with(copy -> copy.resumeGrace = grace);
  }

  /**
   * Makes every link of the world this slow and lossy, both ways and over any transport, to feel a
   * bad network in a game. Set it on one side only. Delays are rounded up to the world's ticks.
   */
  public WorldOptions withConditions(NetworkConditions newConditions) {
    return with(copy -> copy.conditions = Objects.requireNonNull(newConditions));
  }

  /**
   * Whether states travel in the packed encoding to and from a peer that has the same schema and
   * also allows it. That is the default. Without it they are protobuf, which other tools can read.
   */
  public WorldOptions withPackedEncoding(boolean allowed) {
    return with(copy -> copy.packs = allowed);
  }

  /**
   * How many threads may compare the fields of a large world inside {@code tick()}: the game's own,
   * and the rest from the common fork-join pool. The default is the number of processors, up to 4.
   * Getters, adapters, collections and callbacks are touched by the game's thread alone.
   */
  public WorldOptions withDiffThreads(int threads) {
    if (threads < 1 || threads > MAX_DIFF_THREADS) {
      throw new IllegalArgumentException(
          "the diff takes from 1 to " + MAX_DIFF_THREADS + " threads, not " + threads);
    }
    return with(copy -> copy.diffThreads = threads);
  }

  private WorldOptions with(Consumer<Values> change) {
    return new WorldOptions(values.with(change));
  }
}
