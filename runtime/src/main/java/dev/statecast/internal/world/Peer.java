package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.Login;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.HeapBudget;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.spi.Link;
import java.net.URI;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One connection: its link, what it is subscribed to and what it owns. */
public final class Peer implements Connection {
  static final long NOT_FULL = Long.MIN_VALUE;
  private static final int MAX_REASON_CHARS = 1000;

  /** How far the handshake has come. */
  enum Step {
    /** We dialled, and are to say hello once we know our connection id. */
    TO_GREET,
    AWAITS_HELLO,
    /** The game has not yet given its verdict on the token. */
    AWAITS_LOGIN,
    AWAITS_WELCOME,
    /** The schemas differ, and the peer is to send its description. */
    AWAITS_DESCRIPTION,
    DONE
  }

  final Engine engine;
  final Session session;

  /** What the handshake has agreed on, for both ways. */
  Encoding encoding = Encoding.PROTOBUF;

  /** Where it dialled in from. */
  final String host;

  /** The address that we dialled, and the token for as long as it may be needed. */
  @Nullable URI uri;

  String token = "";

  /** What it has said, and the verdict, while it logs in. */
  @Nullable Greeting hello;

  @Nullable CompletableFuture<Login> verdict;
  @Nullable Object account;

  /** Whether this world dialled the peer, and so trusts its state. */
  final boolean dialled;

  final long startedNanos;
  final Fanout privateChannel;
  final List<Subscription> subscriptions = new ArrayList<>();
  final IntMap<Subscription> subscriptionsByChannel = new IntMap<>();

  /** By the index of their class. */
  final IntMap<SteadyReplicas> steadyReplicas = new IntMap<>();

  final Set<Entry> ownedRoots = new LinkedHashSet<>();
  final Set<NamedChannel> ownedChannels = new LinkedHashSet<>();
  final Set<CellGrid> viewedGrids = new LinkedHashSet<>();
  final Requests requests = new Requests(this);
  final HeldCalls heldCalls;
  final ForwardedCalls forwardedCalls = new ForwardedCalls(this);

  /** The last of the calls that it has passed on to this world as a lender. */
  long lastSequenceRead;

  final CallQueue calls;
  final Throttle throttle;
  final Congestion congestion = new Congestion(this);
  final PacedSpawns spawns = new PacedSpawns(this);
  final ActorMemory actorMemory = new ActorMemory(this);

  /** See {@link HeldMemory}. */
  long heldBytes;

  /** Tells it from every other connection that this world has had. */
  final int serial;

  /** The numbers of the classes that a peer which we dialled takes from us. */
  BitSet accepted = new BitSet();

  /** The other classes that the game has been warned of. */
  final BitSet declined = new BitSet();

  @Nullable Predicate<Object> filter;

  /** Whether it is to be shown only what it owns for as long as it has no filter. */
  boolean needsFilter;

  /** The stamp at which its filter or its accepted classes last changed. */
  int screenStamp;

  @Nullable Budget budget;

  /** What has been handed to it, and what it has handed to this world. */
  @Nullable Fanout loans;

  @Nullable Fanout returns;
  int lentCount;

  /** Whether one of its frames is being decoded, or has failed half way. */
  boolean isInsideFrame;

  /** Whether the current send has room for a frame to it. */
  boolean takesFrame;

  /** The stamp at which it was last served; 0 before its first frame. */
  int lastFrameStamp;

  Step step;
  int id;

  /** How many connection ids, from {@link #id} on, are the peer's. */
  int idCount = 1;

  /** Whether this world asked the peer for a connection id. */
  boolean givesOurId;

  /** The largest frame that the peer takes. */
  int maxFrameBytes;

  /** The peer's schema, if it is not the same as ours. */
  @Nullable PeerSchema schema;

  int replicaCount;
  boolean hasSpawned;
  long fullSinceNanos = NOT_FULL;
  boolean keepsActors;

  /** If it closes while it owns actors, the game hears of that no sooner than this. */
  long lingersUntilNanos;

  /** Whether it was only the new link of a connection that has resumed. */
  boolean vanished;

  /** Whether it could not resume, so that another connection is to take its place. */
  boolean joinsAnew;

  @Nullable Peer successor;

  /** Set while it dials in place of a connection that could not resume, until it is welcomed. */
  @Nullable Rejoin rejoin;

  /** The connection that it takes the place of, until this world has let go of that. */
  @Nullable Peer predecessor;

  /** Set if it is a server of a cluster. */
  @Nullable Shard shard;

  /** Set if it is a client of this server's cluster. */
  @Nullable Client client;

  /** The cluster's clock in the last marks that it was sent. */
  long clockSent;

  /** Whether the world has let go of it. */
  boolean reaped;

  private final String remoteAddress;

  private long droppedCalls;
  private long refusedCalls;

  private @Nullable String closeReason;

  Peer(Engine engine, Link link, boolean dialled, int serial) {
    this.serial = serial;
    this.engine = engine;
    heldCalls = new HeldCalls(engine);
    calls = new CallQueue(engine.memory, engine.limits.maxQueuedCallBytes());
    throttle = new Throttle(this);
    host = link.remoteHost();
    this.dialled = dialled;
    remoteAddress = link.remoteAddress();
    startedNanos = engine.readClock();
    session = new Session(this, link);
    step = dialled ? Step.TO_GREET : Step.AWAITS_HELLO;
    privateChannel = engine.channels.create(Fanout.Kind.PRIVATE);
  }

  @Override
  public Connection.State state() {
    if (closeReason != null) {
      return Connection.State.CLOSED;
    }
    return step == Step.DONE ? Connection.State.OPEN : Connection.State.CONNECTING;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public String remoteAddress() {
    return remoteAddress;
  }

  @Override
  public List<Object> ownedActors() {
    List<Object> actors = new ArrayList<>();
    ownedRoots.forEach(root -> actors.add(root.actor()));
    return actors;
  }

  @Override
  public long bytesSent() {
    return count(tally -> tally.bytesSent);
  }

  @Override
  public long bytesReceived() {
    return count(tally -> tally.bytesReceived);
  }

  @Override
  public long messagesSent() {
    return count(tally -> tally.messagesSent);
  }

  @Override
  public long messagesReceived() {
    return count(tally -> tally.messagesReceived);
  }

  @Override
  public long queuedBytes() {
    return closeReason == null ? session.link.queuedBytes() + calls.bytes() : 0;
  }

  @Override
  public double rttMillis() {
    return route().session.heartbeat.rttMillis();
  }

  @Override
  public long receiveNanos() {
    return session.tally.receiveNanos;
  }

  @Override
  public long sendNanos() {
    return session.tally.sendNanos;
  }

  @Override
  public @Nullable Object account() {
    return account;
  }

  @Override
  public boolean isSuspended() {
    return closeReason == null && route().session.isSuspended();
  }

  @Override
  public @Nullable Connection successor() {
    return successor;
  }

  @Override
  public double remoteTimeMillis() {
    return (reaped ? route() : this).session.heartbeat.remoteNanos(engine.readClock()) / 1e6;
  }

  @Override
  public long droppedCalls() {
    return droppedCalls;
  }

  @Override
  public long refusedCalls() {
    return refusedCalls;
  }

  @Override
  public void setFilter(@Nullable Predicate<Object> sees) {
    filter = sees;
    screenStamp = engine.context.stamp;
    if (client != null) {
      Objects.requireNonNull(engine.cluster).interests.filterChanged(this, client, sees != null);
    }
  }

  @Override
  public void setBudget(int bytesPerSecond) {
    if (bytesPerSecond < 0) {
      throw new IllegalArgumentException("a budget cannot be negative: " + bytesPerSecond);
    } else if (bytesPerSecond == 0) {
      budget = null;
    } else if (budget == null) {
      budget = new Budget(bytesPerSecond, engine.nowNanos);
    } else {
      budget.bytesPerSecond = bytesPerSecond;
    }
  }

  @Override
  public CompletableFuture<Boolean> requestSubscription(String channel, int intervalMillis) {
    return engine.open().directory.request(route(), channel, intervalMillis);
  }

  @Override
  public void cancelSubscription(String channel) {
    engine.open().directory.requestEnd(route(), channel);
  }

  @Override
  public void setKeepsActors(boolean keeps) {
    keepsActors = keeps;
  }

  @Override
  public void close(String reason) {
    Objects.requireNonNull(reason, "reason");
    if (shard != null && shard.group != null) {
      shard.group.close(reason);
      return;
    }
    engine.sender.sendLastFrames(List.of(this));
    dismiss(reason);
  }

  @Override
  public @Nullable String closeReason() {
    return closeReason;
  }

  @Override
  public String toString() {
    return "connection " + id + " (" + remoteAddress + ")";
  }

  boolean isOpen() {
    return step == Step.DONE && closeReason == null;
  }

  boolean isSibling() {
    return shard != null && shard.sibling != null;
  }

  boolean isGuest() {
    return client != null && client.isGuest;
  }

  boolean isTrusted() {
    return dialled || isSibling();
  }

  int maxIncomingBytes() {
    return isTrusted() ? engine.limits.maxFrameBytes() : engine.limits.maxClientFrameBytes();
  }

  /** Starts an allowance for what one of its frames may be decoded into. */
  void limit(HeapBudget heap) {
    heap.reset(
        isTrusted() ? Long.MAX_VALUE : engine.limits.maxHeldBytesPerClient(),
        "Limits.maxHeldBytesPerClient");
  }

  /** The connection by which the game knows it. */
  Peer face() {
    return shard == null || shard.group == null ? this : shard.group.face;
  }

  /** The link that takes what the game sends to it. */
  Peer route() {
    return shard == null || shard.group == null ? this : shard.group.main();
  }

  void reopen() {
    closeReason = null;
  }

  private long count(ToLongFunction<Tally> counter) {
    return shard == null || shard.group == null
        ? counter.applyAsLong(session.tally)
        : shard.group.sum(counter);
  }

  boolean hasPrefix(int connectionId) {
    return connectionId >= id && connectionId < id + idCount;
  }

  void requireFilter(boolean isRequired) {
    if (needsFilter != isRequired) {
      needsFilter = isRequired;
      screenStamp = engine.context.stamp;
    }
  }

  boolean mayHaveHidden() {
    return dialled || filter != null || needsFilter || replicaCount > 0 || lentCount > 0;
  }

  @Nullable Subscription subscriptionTo(Fanout channel) {
    Subscription subscription = subscriptionsByChannel.get(channel.id);
    return subscription != null && subscription.channel == channel ? subscription : null;
  }

  Fanout loanChannel() {
    if (loans == null) {
      loans = engine.channels.subscribe(this, engine.channels.create(Fanout.Kind.LOAN)).channel;
    }
    return loans;
  }

  Fanout returnChannel() {
    if (returns == null) {
      returns = engine.channels.subscribe(this, engine.channels.create(Fanout.Kind.RETURN)).channel;
    }
    return returns;
  }

  /** Lets go of what a closed peer has made this world hold. */
  void releaseMemory() {
    calls.clear();
    throttle.clear();
    actorMemory.clear();
    engine.network.handshake.schemas.release(this);
  }

  void countDropped() {
    droppedCalls++;
    engine.droppedCalls++;
  }

  /** Counts and reports a call or an event that the peer was not allowed to send. */
  void refuse(String what) {
    refusedCalls++;
    engine.refusedCalls++;
    if (engine.callbacks.refusedCalls.isEmpty()) {
      engine.warnings.add("refused a peer " + what);
    }
    for (BiConsumer<? super Connection, String> callback :
        List.copyOf(engine.callbacks.refusedCalls)) {
      try {
        callback.accept(this, what);
      } catch (Throwable thrown) {
        engine.failures.add(this, "an onRefusedCall callback failed on " + this, thrown);
      }
    }
  }

  /** A constructor, an adapter or a setter has refused a value that the peer sent. */
  void blame(String what, Throwable thrown) {
    if (isTrusted()) {
      engine.failures.add(what, thrown);
      return;
    }
    engine.failures.addRejection(this, what, thrown);
    abort("bad input: " + what);
  }

  String nameOfUnknown(Call call) {
    Declaration.Kind kind =
        call.kind == Call.Kind.EVENT ? Declaration.Kind.EVENT : Declaration.Kind.RPC;
    if (schema == null) {
      throw new MalformedException(call.kind + " " + call.number + " is not in the schema");
    }
    return schema.ofCall(kind, call.number);
  }

  /** Closes it for good: it neither resumes nor joins anew, here or on another server. */
  void dismiss(String reason) {
    if (client != null) {
      client.isDismissed |= closeReason == null;
    }
    engine.door.noteDismissal(this, reason);
    abort(reason);
  }

  /** Closes it at once, and tells the peer why. */
  void abort(String reason) {
    abort(reason, new Greeting());
  }

  /** As {@link #abort(String)}, with a goodbye that says more. */
  void abort(String reason, Greeting goodbye) {
    if (closeReason == null) {
      closeReason = oneLine(reason);
      goodbye.closeReason = closeReason;
      session.send(goodbye.write());
      session.link.close();
    }
  }

  /** Ends a connection that the peer or the network has already ended. */
  void ended(String reason) {
    if (closeReason == null) {
      closeReason = oneLine(reason);
      session.link.close();
    }
  }

  /** Ends it unheard of, and leaves its link to another peer. */
  void vanish() {
    closeReason = "resumed";
    vanished = true;
  }

  /** The stamp up to which the peer has been sent everything that it has started to see. */
  int oldestStamp() {
    int oldest = Integer.MAX_VALUE;
    for (int i = 0; i < subscriptions.size(); i++) {
      if (subscriptions.get(i).hasStarted()) {
        oldest = Math.min(oldest, subscriptions.get(i).valuesSince);
      }
    }
    return oldest;
  }

  /** Our class for one of the peer's class numbers; null if its actors are to be left out. */
  @Nullable ClassModel classOf(int number) {
    if (schema != null) {
      return schema.classOf(number);
    }
    ClassModel model = engine.schema.byNumber(number);
    if (model == null) {
      throw new MalformedException("class " + number + " is not in the schema");
    }
    return model;
  }

  /** A reason may quote a peer, and must not be able to forge lines in a log. */
  static String oneLine(String reason) {
    StringBuilder line = new StringBuilder();
    reason
        .codePoints()
        .limit(MAX_REASON_CHARS)
        .map(c -> Character.isISOControl(c) || c == 0x2028 || c == 0x2029 ? ' ' : c)
        .forEach(line::appendCodePoint);
    return line.toString();
  }
}
