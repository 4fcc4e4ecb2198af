package dev.statecast.internal.net;

import dev.statecast.Login;
import dev.statecast.internal.encoding.StateEncoding;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Hooks;
import dev.statecast.internal.value.HeapBudget;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.spi.Link;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One connection: its link, its handshake, what waits for it, and how it closes. */
public abstract class Peer extends Remote {
  public static final long NOT_FULL = Long.MAX_VALUE;

  /** A client that made the game fail keeps its actors this long, so that others notice nothing. */
  private static final long LINGER_NANOS = 3_000_000_000L;

  /** How far the handshake has come. */
  public enum Step {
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

  public final Session session;
  public final HeldMemory memory;
  public final CallQueue calls = new CallQueue(this);
  public final Throttle throttle;
  public final Congestion congestion = new Congestion(this);
  public final ActorMemory actorMemory = new ActorMemory(this);
  protected final Hooks<ConnectionHook> hooks;
  public final Hooks<FrameHook> frameHooks;
  public final long startedNanos;

  /** Where it dialled in from. */
  public final String host;

  public Step step;
  public int id;

  /** How many connection ids, from {@link #id} on, are the peer's. */
  public int idCount = 1;

  /** The connection id that a server which we dialled must have, or 0 for any. */
  public int expectedId;

  /** Whether this world asked the peer for a connection id. */
  boolean givesOurId;

  /** The address that we dialled, and the token for as long as it may be needed. */
  public @Nullable URI uri;

  public String token = "";

  /** Its hello and the authenticator's verdict, while it logs in. */
  @Nullable HandshakeMessage hello;

  @Nullable CompletableFuture<Login> verdict;
  public @Nullable Object account;

  /** What the handshake has agreed on, for both ways. */
  public StateEncoding encoding;

  /** The peer's schema, if it is not the same as ours. */
  public @Nullable PeerSchema schema;

  /** The largest frame that the peer takes. */
  public int maxFrameBytes;

  public @Nullable BandwidthBudget budget;
  public @Nullable LinkGroup group;

  /** The heap that it makes this world hold. See {@link HeldMemory}. */
  long heldBytes;

  /** Whether one of its frames is being decoded, or has failed half way. */
  public boolean isInsideFrame;

  /** Whether the current send has room for a frame to it. */
  public boolean takesFrame;

  /**
   * Whether the next send must give it a frame that is sure to arrive, whatever its link's state.
   */
  public boolean needsSureFrame;

  /** Since when its link has had no room for a frame. */
  public long fullSinceNanos = NOT_FULL;

  /** Whether it has ever been sent a call that wants an answer. */
  public boolean hasBeenAsked;

  public boolean hasSpawned;
  public boolean keepsActors;

  /** The same for what it owns in its partition, as that partition's code has asked. */
  public boolean keepsPartitionActors;

  /** Set until its welcome if it replaces a lost connection, whose id may have been taken since. */
  public boolean replacesLost;

  /** The connection that it replaces. Its login waits until that has been reaped. */
  public @Nullable Peer predecessor;

  public @Nullable Peer successor;

  /** If it closes while it owns actors, the game hears of that no sooner than this. */
  public long lingersUntilNanos;

  /** Whether it has been closed for good, and not by the loss of its link. */
  public boolean isDismissed;

  /** Whether it has only brought a new link for another peer. The game never hears of it. */
  public boolean vanished;

  /** Whether it has closed, the game has been told, and what it owned has been released. */
  public boolean reaped;

  private final Peers peers;
  private final String remoteAddress;
  private @Nullable CloseCause closeCause;
  private @Nullable String closeReason;

  @SuppressWarnings("this-escape") // Its parts only keep the reference.
  protected Peer(Peers peers, Link link, boolean dialled) {
    super(peers.env, ++peers.lastSerial, dialled, peers.channels.create(ChannelState.Kind.PRIVATE));
    this.peers = peers;
    memory = peers.memory;
    hooks = peers.hooks;
    frameHooks = peers.frameHooks;
    encoding = peers.firstEncoding;
    throttle = new Throttle(this);
    host = link.remoteHost();
    remoteAddress = link.remoteAddress();
    startedNanos = env.readClock();
    session = new Session(this, link);
    step = dialled ? Step.TO_GREET : Step.AWAITS_HELLO;
  }

  @Override
  public String remoteAddress() {
    return remoteAddress;
  }

  @Override
  public @Nullable String closeReason() {
    return closeReason;
  }

  /** Null until it closes. */
  public @Nullable CloseCause closeCause() {
    return closeCause;
  }

  @Override
  public String toString() {
    return "connection " + id + " (" + remoteAddress + ")";
  }

  @Override
  public boolean isOpen() {
    return step == Step.DONE && closeReason == null;
  }

  /** Whether this world keeps dialling it in place of a lost connection. */
  public boolean isReconnecting() {
    return dialled && replacesLost;
  }

  /** The connection by which the game knows it. */
  public Peer publicConnection() {
    return group == null ? this : group.publicConnection();
  }

  /** The link that takes what the game sends to it. */
  public Peer activeLink() {
    return group == null ? this : group.activeLink();
  }

  public boolean hasPrefix(int connectionId) {
    return connectionId >= id && connectionId < id + idCount;
  }

  public int maxIncomingBytes() {
    return isTrusted() ? env.limits.maxFrameBytes() : env.limits.maxClientFrameBytes();
  }

  /** Resets a budget to the heap that one of its frames may be decoded into. */
  public void limit(HeapBudget heap) {
    long most = isTrusted() ? Long.MAX_VALUE : env.limits.maxHeldBytesPerClient();
    heap.reset(most, "Limits.maxHeldBytesPerClient");
  }

  /** Closes it if a message is larger than it takes, and returns whether it has. */
  boolean abortIfTooLarge(String what, int bytes) {
    if (bytes > maxFrameBytes) {
      String limit =
          maxFrameBytes + (dialled ? " (Limits.maxClientFrameBytes)" : " (Limits.maxFrameBytes)");
      abort(
          CloseCause.OVERLOAD,
          what + " of " + bytes + " bytes is past the receiver's limit of " + limit);
    }
    return bytes > maxFrameBytes;
  }

  /** A peer that lacks an unmarked subclass sees its actors as the parent's. */
  @Override
  public boolean accepts(ClassModel model) {
    boolean seesParent = model.marked != model && schema != null && !schema.has(model);
    return seesParent ? accepts(Objects.requireNonNull(model.parent)) : super.accepts(model);
  }

  /** Our class for one of the peer's class numbers; null if its actors are to be left out. */
  public @Nullable ClassModel classOf(int number) {
    if (schema != null) {
      return schema.classOf(number);
    }
    ClassModel model = env.schema.byNumber(number);
    if (model == null) {
      throw new MalformedException("class " + number + " is not in the schema");
    }
    return model;
  }

  /** Throws {@link MalformedException} if a client is past a limit. Servers have none. */
  public void checkLimit(boolean isWithin, int limit, String unitAndName) {
    if (!isWithin && !isTrusted()) {
      throw new MalformedException("more than " + limit + " " + unitAndName);
    }
  }

  public void checkActorCount(int count) {
    int most = env.limits.maxActorsPerClient();
    checkLimit(count <= most, most, "actors (Limits.maxActorsPerClient)");
  }

  /** Lets go of what a closed peer has made this world hold. */
  void releaseMemory() {
    calls.clear();
    throttle.clear();
    actorMemory.clear();
    if (schema != null) {
      schema.release(this);
    }
  }

  @Override
  public void closeForFailure() {
    // What was thrown may tell the client more than it should know.
    dismiss(CloseCause.GAME_ERROR, "the server's code failed on this client's input");
    lingersUntilNanos = env.nowNanos + LINGER_NANOS;
  }

  /** Sends what is pending, and then closes it for good, with any other link of its group. */
  public abstract void close(CloseCause cause, String reason);

  /** Closes it for good: it does not come back by itself, here or on another server. */
  public void dismiss(CloseCause cause, String reason) {
    if (closeReason == null) {
      isDismissed = true;
      hooks.forEach(hook -> hook.dismissing(this, reason));
      abort(cause, reason);
    }
  }

  @Override
  public void abort(CloseCause cause, String reason) {
    abort(cause, reason, new HandshakeMessage());
  }

  /** As {@link #abort(CloseCause, String)}, with a goodbye that says more. */
  public void abort(CloseCause cause, String reason, HandshakeMessage goodbye) {
    if (closeReason == null) {
      noteClosed(cause, reason);
      goodbye.closeReason = closeReason;
      session.send(goodbye.write());
      session.link.close();
    }
  }

  /** Ends a connection that the peer or the network has already ended. */
  public void ended(CloseCause cause, String reason) {
    if (closeReason == null) {
      noteClosed(cause, reason);
      session.link.close();
    }
  }

  /** Ends it without telling the game or closing its link, which another peer has taken over. */
  public void vanish() {
    noteClosed(CloseCause.STALE, "another connection has taken its link");
    vanished = true;
  }

  /** For the public connection of a group, which outlives its own link. */
  public void reopen() {
    closeCause = null;
    closeReason = null;
  }

  private void noteClosed(CloseCause cause, String reason) {
    closeCause = cause;
    closeReason = ErrorLog.oneLine(reason);
    peers.mayHaveClosed = true;
  }
}
