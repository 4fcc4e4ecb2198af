package dev.statecast.internal.world;

import dev.statecast.Limits;
import dev.statecast.NetworkConditions;
import dev.statecast.internal.jfr.TickRecorder;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.value.Stamps;
import dev.statecast.spi.Transport;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The parts of one world, and the order in which a tick runs them. */
public final class Engine {
  /** Stamps are lowered before they pass this, half way to overflowing. */
  private static final int OLD_STAMP = 1 << 30;

  public final SchemaModel schema;
  public final Limits limits;
  public final Context context;
  public final Actors actors;
  public final Channels channels;
  public final Authority authority;
  public final Families families;
  public final NetIds netIds;
  public final Factories factories;
  public final Network network;
  public final Warnings warnings = new Warnings();
  public final Failures failures = new Failures(this::readClock);
  public final Callbacks callbacks;
  public final Directory directory;
  public final Dormancy dormancy;
  public final Components components;
  public final Acceptance acceptance;
  public final Loans loans;
  public final AbsentReferences absentReferences;
  public final Events events;
  public final Door door;
  public final WorldTally counters = new WorldTally(this);
  public final Census census = new Census(this);
  public final Probe probe = new Probe(this);
  public long droppedCalls;
  public long refusedCalls;

  /** Whether the packed encoding is offered and taken. */
  final boolean packs;

  final int diffThreads;
  final HeldMemory memory;
  final Rpcs rpcs;
  final Outbox outbox;
  final Inbox inbox;
  final Screen screen;
  final Sender sender;

  final PackedColumns columns = new PackedColumns();

  final Targets targets;
  final LeavingTargets leavingTargets;
  final Replicas replicas;
  final FrameApplier applier;
  final Succession succession = new Succession(this);
  final ReplicaCalls replicaCalls = new ReplicaCalls(this);

  /** Null unless this world is a server of a cluster. */
  @Nullable Membership cluster;

  long lastCallSerial;

  /** Nanoseconds from the world's start to the start of the current call. */
  long nowNanos;

  /** The stamp that the last send closed. */
  int sentStamp;

  /** Whether the game's code is being run in the middle of a walk over tables or channels. */
  boolean diffing;

  private final LongSupplier clock;
  private long lastReading;
  private long elapsedNanos;
  final Receiver receiver;

  private boolean ticking;

  private boolean closed;

  public Engine(
      SchemaModel schema,
      int connectionId,
      int connectionIdCount,
      Limits limits,
      LongSupplier clock,
      List<Transport> transports,
      Duration resumeGrace,
      NetworkConditions conditions,
      boolean packs,
      int diffThreads) {
    this.diffThreads = diffThreads;
    this.packs = packs;
    this.schema = schema;
    this.limits = limits;
    this.clock = clock;
    lastReading = clock.getAsLong();
    context = new Context(Handles.NONE, limits);
    context.rounds = true;
    context.unknown = what -> warnings.add("skipped " + what + ", which this schema cannot hold");
    memory = new HeldMemory(limits);
    callbacks = new Callbacks(failures);
    actors = new Actors(schema, context, failures);
    targets = new Targets(this);
    absentReferences = new AbsentReferences(this);
    leavingTargets = new LeavingTargets(this);
    context.handles = targets;
    channels = new Channels(actors, context);
    authority = new Authority(this);
    families = new Families(this);
    directory = new Directory(this);
    dormancy = new Dormancy(this);
    components = new Components(this);
    acceptance = new Acceptance(this);
    loans = new Loans(this);
    events = new Events(this);
    rpcs = new Rpcs(this);
    outbox = new Outbox(this);
    inbox = new Inbox(this);
    screen = new Screen(this);
    netIds = new NetIds(this, connectionId, connectionIdCount);
    factories = new Factories(this);
    replicas = new Replicas(this);
    applier = new FrameApplier(this);
    door = new Door(this, resumeGrace);
    network = new Network(this, transports, conditions);
    receiver = new Receiver(this);
    sender = new Sender(this);
  }

  /** This engine, or an exception if the world is closed. */
  public Engine open() {
    if (closed) {
      throw new IllegalStateException("the world is closed");
    }
    return this;
  }

  public void tick(boolean receives, boolean sends) {
    if (open().ticking) {
      throw new IllegalStateException("a callback cannot call tick(), receive() or send()");
    }
    ticking = true;
    Runnable endEvent = TickRecorder.startTick(netIds.connectionId(), counters);
    try {
      nowNanos = readClock();
      if (receives) {
        long start = System.nanoTime();
        receiver.receive();
        counters.past.receiveNanos += System.nanoTime() - start;
      }
      if (sends && !closed) {
        send();
      }
      warnings.deliver(failures);
      if (context.stamp > OLD_STAMP) {
        age();
      }
      probe.tickEnded();
      failures.deliver();
    } finally {
      ticking = false;
      diffing = false;
      if (endEvent != null) {
        endEvent.run();
      }
    }
  }

  public void close() {
    if (!closed) {
      closed = true;
      probe.worldClosed();
      network.close();
      failures.logWaiting();
    }
  }

  boolean isClosed() {
    return closed;
  }

  /** Nanoseconds since the world's start. A clock that is set back goes on from where it was. */
  public long readClock() {
    long reading = clock.getAsLong();
    elapsedNanos += Math.max(0, reading - lastReading);
    lastReading = reading;
    return elapsedNanos;
  }

  /** The tables must not move under a diff. */
  void checkNotDiffing() {
    if (diffing) {
      throw new IllegalStateException(
          "a getter, an adapter or a filter cannot change the world's actors or channels");
    }
  }

  /**
   * @param endsTick false for a last frame, after which the game may still be moving components
   */
  void diff(boolean endsTick) {
    long start = System.nanoTime();
    components.update();
    if (endsTick) {
      authority.endMoves();
    }
    targets.tellHolders();
    absentReferences.settle();
    diffing = true;
    try {
      authority.diff();
    } finally {
      diffing = false;
    }
    counters.diffNanos += System.nanoTime() - start;
  }

  private void send() {
    network.reap();
    if (cluster != null) {
      cluster.beforeDiff();
      if (closed) {
        return;
      }
    }
    diff(/* endsTick= */ true);
    long start = System.nanoTime();
    sender.sendFrames();
    memory.relieve(network);
    sentStamp = context.stamp++;
    channels.sweep();
    absentReferences.sweep();
    targets.sweep();
    netIds.releaseRested();
    counters.ticks++;
    counters.past.sendNanos += System.nanoTime() - start;
    network.reap();
  }

  /** Lowers every stamp, keeping apart all those that some peer or replica has yet to see. */
  private void age() {
    applier.apply();
    int by = Math.min(network.oldestStamp(), context.stamp - 1) - 1;
    if (by < OLD_STAMP / 2) {
      return;
    }
    actors.age(by);
    channels.age(by);
    network.age(by);
    sender.frames.age(by);
    netIds.age(by);
    sentStamp = Stamps.aged(sentStamp, by);
    context.stamp -= by;
  }
}
