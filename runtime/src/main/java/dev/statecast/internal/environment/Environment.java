package dev.statecast.internal.environment;

import dev.statecast.Limits;
import dev.statecast.internal.asset.AssetTable;
import dev.statecast.internal.edit.EditFinder;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A world's schema, limits, clock and error reporting. It holds none of the world's parts. */
public final class Environment {
  public final SchemaModel schema;
  public final Limits limits;
  public final Context context;
  public final Warnings warnings = new Warnings();
  public final Failures failures = new Failures(this::readClock, () -> this.partition);

  /** Nanoseconds from the world's start to the start of the current tick. */
  public long nowNanos;

  /** The stamp that the last send closed. */
  public int sentStamp;

  /** Whether the game's code is being run in the middle of a walk over tables or channels. */
  public boolean diffing;

  /** Whether other servers hold some of the game's actors, so one that is not here may live. */
  public boolean hasPartners;

  /** Null in a world that replicates its actors. */
  public @Nullable Isolation isolation;

  /** The open partitions, oldest first. None closes while the game's steps run. */
  public final List<Partition> partitions = new ArrayList<>(0);

  /** The one whose code is running. */
  public @Nullable Partition partition;

  public boolean isClosed;
  public long droppedCalls;
  public long refusedCalls;
  private final LongSupplier clock;
  private long lastReading;
  private long elapsedNanos;

  public Environment(SchemaModel schema, Limits limits, LongSupplier clock) {
    this.schema = schema;
    this.limits = limits;
    this.clock = clock;
    lastReading = clock.getAsLong();
    context = new Context(Handles.NONE, limits);
    context.assets = new AssetTable();
    context.rounds = true;
    context.editFinder = new EditFinder();
    context.withheldOuters = schema.secretOuters;
    context.onWarning = warnings::add;
    context.onAdvice = warnings::add;
    context.unknown = what -> warnings.add("skipped " + what + ", which this schema cannot hold");
  }

  /** Nanoseconds since the world's start. A clock that is set back goes on from where it was. */
  public long readClock() {
    long reading = clock.getAsLong();
    elapsedNanos += Math.max(0, reading - lastReading);
    lastReading = reading;
    return elapsedNanos;
  }

  public void checkOpen() {
    if (isClosed) {
      throw new IllegalStateException("the world is closed");
    }
  }

  /** Goes into a partition, and returns the one to go back to. */
  public @Nullable Partition enter(@Nullable Partition inner) {
    Partition outer = partition;
    partition = inner;
    return outer;
  }

  public void runIn(@Nullable Partition inner, Runnable code) {
    Partition outer = enter(inner);
    try {
      code.run();
    } finally {
      partition = outer;
    }
  }

  /** As {@link #runIn}, for code with a result. */
  public <T> T getIn(@Nullable Partition inner, Supplier<T> code) {
    Partition outer = enter(inner);
    try {
      return code.get();
    } finally {
      partition = outer;
    }
  }

  /** Before the game adds a callback to the world, which would outlive a partition. */
  public void checkOutside(String method) {
    if (partition != null) {
      throw new IllegalStateException(
          method + " holds for the whole world, so call it once at the start, not in " + partition);
    }
  }

  /** Before the world becomes something that needs all its actors in one place. */
  public void checkUndivided(String what) {
    if (!partitions.isEmpty()) {
      throw new IllegalStateException("a world that has " + partitions.get(0) + " cannot " + what);
    }
  }

  /** The tables must not move under a diff. */
  public void checkNotDiffing() {
    if (diffing) {
      throw new IllegalStateException(
          "a getter, an adapter or a filter cannot change the world's actors or channels");
    }
  }

  /** Before the game spawns or despawns an actor, or gives one a parent. */
  public void checkMayChangeActors() {
    checkNotDiffing();
    if (isolation != null) {
      isolation.checkMayChange();
    }
  }

  /** Before something that makes sense only for actors that are sent to peers. */
  public void checkReplicates(String method) {
    if (isolation != null) {
      throw new IllegalStateException(
          "this world sends no actors to its peers, so it has no use for " + method);
    }
  }

  /** Copies a property outside the diff. If that throws, the diff reads it too and reports it. */
  public void readQuietly(Object actor, ClassModel layer, Field field, Rows into, Context ofCopy) {
    boolean wasDiffing = diffing;
    diffing = true;
    try {
      layer.layer.read(actor, field.index, RowCursor.of(into, ofCopy));
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
    } finally {
      diffing = wasDiffing;
    }
  }
}
