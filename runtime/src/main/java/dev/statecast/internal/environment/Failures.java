package dev.statecast.internal.environment;

import dev.statecast.Connection;
import dev.statecast.ReplicationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the game's code threw during one call, kept until the world is consistent again. It then
 * goes to the error callbacks. Without one, a world that listens logs it, and any other throws it.
 */
public final class Failures {
  /** A filter that throws fails once for every actor. */
  private static final int MAX_KEPT = 1000;

  private static final int MAX_SUPPRESSED = 20;

  /** The client is the one that was closed for it, if any. */
  private record Failure(
      ReplicationException exception, @Nullable InputSource client, Thrown thrown) {}

  /** Where a failure comes out of a tick. */
  private enum Thrown {
    /** Also in a world that neither listens nor has a callback. */
    IF_UNHEARD,
    IN_TESTS,
    NEVER
  }

  /** The peer whose frame is being applied. */
  public @Nullable InputSource sender;

  /** Whether the world listens. One bad client must not make its tick throw. */
  public boolean isServer;

  /** For tests: every failure also comes out of a tick. */
  public boolean alwaysThrows;

  private final List<BiConsumer<@Nullable Connection, ReplicationException>> callbacks =
      new CopyOnWriteArrayList<>();
  private final List<Failure> waiting = new ArrayList<>();
  private final ErrorLog log;
  private final Supplier<@Nullable Partition> running;
  private @Nullable ReplicationException toThrow;

  Failures(LongSupplier nanoClock, Supplier<@Nullable Partition> running) {
    this.running = running;
    log = new ErrorLog(nanoClock);
  }

  /** Assertion errors and the like are kept too; only a failing JVM is not worth finishing for. */
  public static void rethrowIfFatal(Throwable thrown) {
    if (thrown instanceof VirtualMachineError fatal && !(thrown instanceof StackOverflowError)) {
      throw fatal;
    }
  }

  public void addCallback(BiConsumer<@Nullable Connection, ReplicationException> callback) {
    callbacks.add(Objects.requireNonNull(callback, "callback"));
  }

  /** Reports a failure at once. For work outside a tick, after which there may be no other. */
  public void report(ReplicationException failure) {
    deliver(new Failure(failure, null, Thrown.IN_TESTS));
  }

  /**
   * Who is to blame for a replica's change: its source, but only while that peer's frame is being
   * applied. A replica also changes when an actor that it refers to comes or goes.
   */
  public @Nullable InputSource ifSender(@Nullable InputSource source) {
    return source == sender ? sender : null;
  }

  public void add(String what, Throwable thrown) {
    add(null, what, thrown);
  }

  /**
   * Keeps a failure for the end of the tick. A client whose input has caused it is closed, and the
   * partition whose code was running fails.
   */
  public void add(@Nullable InputSource from, String words, Throwable thrown) {
    String what = failPartition(words);
    if (from == null || from.isTrusted()) {
      keep(new Failure(describe(what, thrown), null, Thrown.IF_UNHEARD));
      return;
    }
    InputSource client = from.closeReason() == null ? from : null;
    keep(new Failure(describeForInput(what, thrown), client, Thrown.IF_UNHEARD));
    if (client != null) {
      client.closeForFailure();
    }
  }

  /** Keeps a failure for a third world's input. The peer that passed it on is not to blame. */
  public void addPassedOn(String what, Throwable thrown) {
    keep(new Failure(describeForInput(failPartition(what), thrown), null, Thrown.IN_TESTS));
  }

  /** Keeps a refusal of a client's values by the game's types, which is no fault of the game. */
  public void addRejection(InputSource client, String what, Throwable thrown) {
    if (client.closeReason() == null) {
      keep(new Failure(describeForInput(what, thrown), client, Thrown.NEVER));
    }
  }

  /** Ends a tick. */
  public void deliver() {
    while (!waiting.isEmpty()) {
      deliver(waiting.remove(0));
    }
    ReplicationException failure = toThrow;
    toThrow = null;
    if (failure != null) {
      throw failure;
    }
  }

  /** A world that closes runs no callback. */
  public void logWaiting() {
    waiting.forEach(failure -> log.write(failure.exception()));
    waiting.clear();
  }

  private void deliver(Failure failure) {
    if ((alwaysThrows && failure.thrown() != Thrown.NEVER)
        || (failure.thrown() == Thrown.IF_UNHEARD && !isServer && callbacks.isEmpty())) {
      if (toThrow == null) {
        toThrow = failure.exception();
      } else if (toThrow.getSuppressed().length < MAX_SUPPRESSED) {
        toThrow.addSuppressed(failure.exception());
      }
    } else if (callbacks.isEmpty()) {
      log.write(failure.exception());
    }
    callbacks.forEach(callback -> callback.accept(failure.client(), failure.exception()));
  }

  /** Returns the words with the partition's name. */
  private String failPartition(String what) {
    Partition partition = running.get();
    if (partition == null) {
      return what;
    }
    partition.fail();
    return "in " + partition + ", " + what;
  }

  private void keep(Failure failure) {
    if (waiting.size() < MAX_KEPT || failure.client() != null) {
      waiting.add(failure);
    }
  }

  public static ReplicationException describe(String what, Throwable thrown) {
    rethrowIfFatal(thrown);
    return describeForInput(what, thrown);
  }

  /** Nothing is fatal here: a size that a client has chosen can make an array too large. */
  private static ReplicationException describeForInput(String what, Throwable thrown) {
    boolean explains = thrown instanceof IllegalArgumentException && thrown.getMessage() != null;
    String why = explains ? thrown.getMessage() : thrown.toString();
    return new ReplicationException(ErrorLog.oneLine(what + ": " + why), thrown);
  }
}
