package dev.statecast;

import dev.statecast.internal.address.Addresses;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.interpolate.Interpolator;
import dev.statecast.internal.receive.Reverter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.tick.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The actors of one game process, kept equal with those of its peers. A world that listens is a
 * server and one that connects is a client; nothing else tells them apart.
 *
 * <p>One thread at a time uses a world. It touches game objects and runs callbacks only inside the
 * game's own calls. Callbacks may spawn, despawn and change actors and close connections.
 */
public final class World implements References, AutoCloseable {
  static {
    Internals.lookIntoWorlds(world -> world.engine);
  }

  private final Engine engine;

  /** A world with the default options. */
  public World(WorldSchema schema) {
    this(schema, WorldOptions.defaults());
  }

  /** A world with the given options. */
  public World(WorldSchema schema, WorldOptions options) {
    WorldOptions.Values given = options.values;
    Settings settings =
        new Settings(
            given.connectionId,
            given.connectionIdCount,
            given.limits,
            given.nanoClock,
            given.transports,
            given.conditions,
            given.packs,
            given.diffThreads);
    engine = new Engine(schema.model, settings, given.resumeGrace);
  }

  /**
   * Accepts peers at an address, such as {@code tcp://0.0.0.0:7777} or {@code mem://host}. May be
   * called more than once.
   *
   * @return the address to dial, with the real port if port 0 was asked for
   * @throws java.io.UncheckedIOException if the address cannot be bound
   */
  public String listen(String uri) {
    return engine.open().network.listen(Addresses.parse(uri)).toString();
  }

  /** Dials a peer and returns at once. A failure shows as the connection's close reason. */
  public Connection connect(String uri) {
    return connect(uri, "");
  }

  /**
   * Dials a peer with a token for its {@link Authenticator}. Only an encrypted transport keeps the
   * token secret.
   *
   * @throws IllegalArgumentException if the token is over 8 KiB in UTF-8
   */
  public Connection connect(String uri, String token) {
    return engine.open().network.connect(Addresses.parse(uri), token);
  }

  /**
   * Makes this world one of several servers that share their actors. Call it after {@link #listen}
   * and before anything else.
   *
   * @throws IllegalArgumentException if the plan lacks this world's connection id
   */
  public Cluster join(ClusterPlan plan) {
    return engine.join(plan.atlas);
  }

  /** Has each peer that dials in from now on checked, before it is sent any state. */
  public void authenticate(Authenticator authenticator) {
    engine.env.checkOutside("authenticate");
    engine.admission.setAuthenticator(authenticator);
  }

  /** The time on this world's clock, since it was made. */
  public double timeMillis() {
    return engine.env.readClock() / 1e6;
  }

  /** This world's traffic, and the time in each phase of its ticks. */
  public WorldCounters counters() {
    return engine.loop.counters;
  }

  /** The open connections, oldest first. A copy. */
  public List<Connection> connections() {
    return List.copyOf(engine.peers.connectionsHere());
  }

  /**
   * The prefix of the NetIds that this world spawns; 0 while it waits for a peer to give it one.
   */
  public int connectionId() {
    return engine.netIds.connectionId();
  }

  /**
   * One frame: {@link #receive}, then {@link #send}.
   *
   * @throws ReplicationException once both are done, if a callback or a property failed in a world
   *     that neither listens nor has an {@link #onError} callback
   */
  public void tick() {
    engine.loop.tick(true, true);
  }

  /**
   * Applies what has arrived, each frame whole, and runs callbacks.
   *
   * @throws ReplicationException as {@link #tick} does
   */
  public void receive() {
    engine.loop.tick(true, false);
  }

  /**
   * Finds what has changed in this world's actors and sends it. Never blocks.
   *
   * @throws ReplicationException as {@link #tick} does
   */
  public void send() {
    engine.loop.tick(false, true);
  }

  /**
   * Sends an event to one peer with the next frame, or once its connection is open.
   *
   * @throws IllegalArgumentException if it is not a {@code @ReplicatedEvent} of the schema, or is
   *     past a limit
   */
  public void send(Connection to, Object event) {
    engine.open().events.send(to, event);
  }

  /** Sends an event to those who now subscribe to a channel. */
  public void send(Channel to, Object event) {
    engine.open().events.send(engine.directory.requireOpen(to), null, event);
  }

  /** Sends an event to every open connection. */
  public void sendToAll(Object event) {
    engine.open().events.sendToAll(null, event);
  }

  /** Sends an event to every open connection but one. */
  public void sendToAllBut(Connection except, Object event) {
    engine.open().events.sendToAll(except, event);
  }

  /** Sends an event to all but one of a channel's subscribers. */
  public void sendToAllBut(Connection except, Channel to, Object event) {
    engine.open().events.send(engine.directory.requireOpen(to), except, event);
  }

  /** Sends an event to each peer that this world has dialled. */
  public void sendToServer(Object event) {
    engine.open().events.sendToServer(event);
  }

  /**
   * Makes this world the authority of an actor, in the global channel.
   *
   * @return its NetId
   * @throws IllegalArgumentException if it is already in this world, or the schema lacks its class
   * @throws IllegalStateException if no NetId is free
   */
  public int spawn(Object actor) {
    return spawn(actor, global());
  }

  /** Spawns an actor in one channel alone. Otherwise as {@link #spawn(Object)}. */
  public int spawn(Object actor, Channel channel) {
    ActorRecord record =
        engine.open().authority.spawn(actor, engine.directory.requireOpen(channel));
    engine.components.update(record);
    return record.netId;
  }

  /**
   * Removes one of this world's own actors, and its children, everywhere. References to it become
   * null on replicas.
   *
   * @return false if the actor was not in this world
   * @throws IllegalArgumentException if it is a replica
   */
  public boolean despawn(Object actor) {
    return engine.authority.despawn(actor);
  }

  @Override
  public <T> @Nullable T find(int netId, Class<T> type) {
    Object actor = engine.actors.findFrom(engine.env.partition, netId);
    return type.isInstance(actor) ? type.cast(actor) : null;
  }

  @Override
  public int netId(Object actor) {
    return engine.actors.netId(actor);
  }

  /** Every actor of a class or interface, own or replica, in no order. A copy. */
  public <T> List<T> all(Class<T> type) {
    return engine.actors.all(type);
  }

  /** Whether this world is the actor's authority, the one that writes its state. */
  public boolean isMine(Object actor) {
    return engine.actors.isMine(actor);
  }

  /** Whether the actor is a replica whose authority has made this world its owner. */
  public boolean isOwned(Object actor) {
    return engine.actors.isOwned(actor);
  }

  /**
   * Gives an actor and its children an owner, or none. The owner sees the actor wherever it is,
   * with its owner-only properties; the old owner's copies of those go back to zero or null.
   */
  public void setOwner(Object actor, @Nullable Connection owner) {
    engine.authority.setOwner(actor, owner);
  }

  /** The connection that owns the actor, or null. */
  public @Nullable Connection owner(Object actor) {
    return engine.authority.owner(actor);
  }

  /**
   * Makes one of this world's actors follow another's owner, channels and lifetime. With null it is
   * set loose, and stays where it is with the owner that it has.
   *
   * @throws IllegalArgumentException if the actor would become its own ancestor
   */
  public void setParent(Object child, @Nullable Object parent) {
    engine.families.setParent(child, parent);
  }

  /** The actor's parent, or null. */
  public @Nullable Object parent(Object actor) {
    return engine.families.parent(actor);
  }

  /** The actor's children, oldest first. A copy. */
  public List<Object> children(Object actor) {
    return engine.families.children(actor);
  }

  /** The channel in which actors and connections start. */
  public Channel global() {
    return engine.directory.global();
  }

  /** The channel of this name, which is created if there is none. */
  public Channel channel(String name) {
    Channel channel = findChannel(name);
    return channel != null ? channel : createChannel(name, "", Map.of());
  }

  /** The channel of this name, or null. */
  public @Nullable Channel findChannel(String name) {
    return engine.directory.find(name);
  }

  /**
   * Creates a channel with no actors and no subscribers.
   *
   * @throws IllegalArgumentException if the name is taken, empty or over 256 characters
   */
  public Channel createChannel(String name, String type, Map<String, String> metadata) {
    return engine.open().directory.create(name, type, metadata);
  }

  /** The open channels, oldest first, without the cells of grids. A copy. */
  public List<Channel> channels() {
    return engine.directory.all();
  }

  /** The open channels of one type. */
  public List<Channel> channels(String type) {
    return channels(type, Map.of());
  }

  /** The open channels of one type that have all of this metadata. */
  public List<Channel> channels(String type, Map<String, String> metadata) {
    return engine.directory.matching(type, metadata);
  }

  /**
   * The grid of this name, which is created if there is none.
   *
   * @throws IllegalArgumentException if there is one with another cell size
   */
  public Grid grid(String name, double cellSize) {
    return engine.open().grids.findOrCreate(name, cellSize);
  }

  /**
   * Puts an actor and its children in a channel, and takes them out of all others and off any grid.
   *
   * @throws IllegalArgumentException if the actor is not in the world, or has a parent
   */
  public void move(Object actor, Channel channel) {
    engine.channels.move(engine.actors.requireRoot(actor), engine.directory.requireOpen(channel));
  }

  /**
   * Decides on peers' {@linkplain Connection#requestSubscription requests to subscribe}. A request
   * is granted if any such callback returns true, or the peer owns the channel.
   */
  public void onSubscriptionRequest(BiPredicate<? super Connection, ? super Channel> grants) {
    engine.directory.addDecider(grants);
  }

  /** Stops diffing an actor after the next send, or starts again. Peers keep what they have. */
  public void setDormant(Object actor, boolean dormant) {
    engine.dormancy.setDormant(actor, dormant);
  }

  /** Whether the actor is this world's own and dormant. */
  public boolean isDormant(Object actor) {
    return engine.dormancy.isDormant(actor);
  }

  /** Has the next send diff a dormant actor and its children, once. */
  public void wake(Object actor) {
    engine.dormancy.wake(actor);
  }

  /**
   * Lets peers that dial in spawn actors of this class or interface here, subclasses included,
   * under their own NetIds. They are passed on only if the game adds them to a channel.
   */
  public void accept(Class<?> type) {
    engine.handshake.accept(type);
  }

  /**
   * Makes a peer the authority of an actor and its children, under the same NetIds. They are
   * replicas here at once, and stay in their channels with their owner. The peer is sent all but
   * what is server-only. It hands them back with this same method, and loses them if its connection
   * closes.
   *
   * @throws IllegalArgumentException if the actor is a replica, has a parent, was handed over by
   *     another peer, or is of a class that the peer does not {@linkplain #accept accept}, or holds
   *     a server-only component in a property that is sent
   * @throws IllegalStateException if the connection is closed
   */
  public void handOver(Object actor, Connection to) {
    engine.open().loans.handOver(actor, to);
  }

  /**
   * Asks for an actor that was handed over. The peer's world hands it back in its next tick; after
   * {@link Limits#recallTimeout} it is taken back.
   */
  public void recall(Object actor) {
    engine.open().loans.recall(actor);
  }

  /**
   * Hears of each actor whose authority a peer has given to this world or recalled from it, and of
   * each that has crossed a {@linkplain #join cluster's} border, in or out. {@link #isMine} tells
   * which.
   */
  public <T> void onHandOver(Class<T> type, Consumer<? super T> callback) {
    engine.callbacks.handedOver.add(type, (actor, none) -> callback.accept(actor));
  }

  /**
   * Handles an event, after the state of the tick in which it was sent. An event with no handler is
   * refused.
   *
   * @param handler gets the sender and the event
   */
  public <E> void on(Class<E> type, BiConsumer<? super Connection, ? super E> handler) {
    engine.events.on(type, handler);
  }

  /**
   * Hears of each call or event that a peer was not allowed to send, in words that are safe to log.
   * Without a callback each kind is a {@linkplain #onWarning warning}.
   */
  public void onRefusedCall(BiConsumer<? super Connection, String> callback) {
    engine.env.checkOutside("onRefusedCall");
    engine.callbacks.refusedCalls.add(Objects.requireNonNull(callback, "callback"));
  }

  /** How many events and calls were dropped here, as in a race with a despawn. */
  public long droppedCalls() {
    return engine.env.droppedCalls;
  }

  /** How many events and calls peers have sent that they were not allowed to. */
  public long refusedCalls() {
    return engine.env.refusedCalls;
  }

  /**
   * Has the game make the replicas of exactly this class, in place of its constructor. Every
   * replicated field of what {@code obtain} returns is overwritten, zeros too.
   *
   * @param free gets a replica back after its despawn callbacks
   */
  public <T> void factory(Class<T> type, Supplier<? extends T> obtain, Consumer<? super T> free) {
    engine.env.checkOutside("factory");
    engine.factories.set(type, obtain, free);
  }

  /** Has the game make the replicas of exactly this class, and never takes them back. */
  public <T> void factory(Class<T> type, Supplier<? extends T> create) {
    factory(type, create, replica -> {});
  }

  /** This world's own objects for the ids that travel: {@code assets().add(Kind.class, kinds)}. */
  @Override
  public Assets assets() {
    return engine.env.context.assets;
  }

  /** Hears of each new replica of a class or interface, once its frame has been applied. */
  public <T> void onSpawn(Class<T> type, Consumer<? super T> callback) {
    engine.callbacks.spawned.add(type, (replica, none) -> callback.accept(replica));
  }

  /** Hears of each replica that a frame has changed, after its {@code onChange} methods. */
  public <T> void onUpdate(Class<T> type, Consumer<? super T> callback) {
    engine.callbacks.updated.add(type, (replica, none) -> callback.accept(replica));
  }

  /** Hears of each replica that goes. It still has its NetId during the call. */
  public <T> void onDespawn(Class<T> type, Consumer<? super T> callback) {
    onDespawn(type, (replica, reason) -> callback.accept(replica));
  }

  /** Hears of each replica that goes, and why. It still has its NetId during the call. */
  public <T> void onDespawn(Class<T> type, BiConsumer<? super T, DespawnReason> callback) {
    engine.callbacks.despawned.add(type, callback);
  }

  /**
   * Starts to smooth the replicas of a class or interface for drawing.
   *
   * @param delay how far behind the arriving frames they are shown; twice the time between frames,
   *     plus the jitter, is enough
   */
  public <T> Interpolation<T> interpolate(Class<T> type, Duration delay) {
    engine.env.checkOutside("interpolate");
    var interpolator = new Interpolator<>(engine.env, engine.actors, engine.callbacks, type, delay);
    engine.interpolators.add(interpolator);
    engine.authority.hooks.add(interpolator);
    return interpolator;
  }

  /**
   * Puts a replica and its children back to what their authority last sent, which undoes a local
   * guess. It runs no callback, and leaves alone what a simulation predicts.
   *
   * @throws IllegalArgumentException if the actor is this world's own, or is not in it
   */
  public void revert(Object replica) {
    new Reverter(engine.env, engine.actors).revertFamily(engine.actors.require(replica));
  }

  /** Hears of each connection that opens, before any state is sent to it. */
  public void onConnection(Consumer<? super Connection> callback) {
    engine.callbacks.opened.add(callback);
  }

  /**
   * Hears, once, of each connection that closes after it was open or was dialled by this world. Its
   * actors are still there during the call.
   */
  public void onDisconnection(Consumer<? super Connection> callback) {
    engine.callbacks.closed.add(callback);
  }

  /** Hears of each peer that dialled in and never got through the handshake and the login. */
  public void onRefusal(Consumer<? super Connection> callback) {
    engine.callbacks.refused.add(callback);
  }

  /**
   * Hears of each exception from the game's own code, and of each value that cannot be sent or
   * saved, once the rest of the work is done. Without a callback, a world that listens writes them
   * to the {@code dev.statecast} logger of {@code java.util.logging}, and any other throws them
   * from {@link #tick}. What the callback itself throws comes out of the call that runs it.
   *
   * @param callback gets the client for whose input the code ran, which has been closed, or null
   */
  public void onError(BiConsumer<@Nullable Connection, ReplicationException> callback) {
    engine.env.checkOutside("onError");
    engine.env.failures.addCallback(callback);
  }

  /**
   * Hears, once each, of what was skipped, such as a property that only a newer peer has. Without a
   * callback these go to the {@code dev.statecast} logger of {@code java.util.logging}.
   */
  public void onWarning(Consumer<String> callback) {
    engine.env.checkOutside("onWarning");
    engine.env.warnings.addListener(callback);
  }

  /**
   * Saves one of this world's own actors with its descendants. References to others are saved as
   * null. A property that cannot be saved is left out, and reported to {@link #onError}. Flushes
   * the stream and leaves it open.
   *
   * @throws SaveException if the save is past {@link Limits#maxSaveBytes}
   */
  public void save(Object root, OutputStream out) throws IOException {
    engine.saves.save(Objects.requireNonNull(root, "root"), out);
  }

  /**
   * Saves an actor with its descendants to a file. It is on the disk when this returns, and a
   * failure or a crash at any moment leaves the old or the new save whole, given a folder that
   * takes new files. If the old one holds something that this world cannot load or save, it is kept
   * beside the new one.
   */
  public void save(Object root, Path file) throws IOException {
    engine.saves.save(Objects.requireNonNull(root, "root"), file);
  }

  /** Saves all of this world's own actors, as {@link #save(Object, OutputStream)} does. */
  public void saveAll(OutputStream out) throws IOException {
    engine.saves.save(null, out);
  }

  /** Saves all of this world's own actors, as {@link #save(Object, Path)} does. */
  public void saveAll(Path file) throws IOException {
    engine.saves.save(null, file);
  }

  /**
   * Spawns a save's actors in the channels and cells that they were in, as dormant as they were,
   * with fresh NetIds and no owner. Reads to the end of the save and no further, and leaves the
   * stream open.
   *
   * @throws SaveException if the save is cut or corrupt, or its actors cannot be made or spawned.
   *     After any exception the world is as it was.
   */
  public LoadResult load(InputStream in) throws IOException {
    return new LoadResult(engine.open().saves.load(in, null));
  }

  /**
   * Loads into one channel alone, whatever the save says of channels, cells and dormancy. Otherwise
   * as {@link #load(InputStream)}.
   */
  public LoadResult load(InputStream in, Channel channel) throws IOException {
    return new LoadResult(engine.open().saves.load(in, engine.directory.requireOpen(channel)));
  }

  /** Loads a file, as {@link #load(InputStream)} does. */
  public LoadResult load(Path file) throws IOException {
    return new LoadResult(engine.open().saves.load(file, null));
  }

  /** Loads a file, as {@link #load(InputStream, Channel)} does. */
  public LoadResult load(Path file, Channel channel) throws IOException {
    return new LoadResult(engine.open().saves.load(file, engine.directory.requireOpen(channel)));
  }

  /**
   * Lets peers see one of the actors that a load {@linkplain LoadResult#hidden has hidden}, as far
   * as its class, its parent and its channels allow. Does nothing to any other actor.
   */
  public void reveal(Object actor) {
    engine.channels.setSecrecy(engine.actors.requireMine(actor), null);
  }

  /** The saved properties of an actor, own or replica, and of its descendants, as JSON. */
  public String toJson(Object root) {
    return engine.saves.toJson(root);
  }

  /**
   * Spawns the actors that {@link #toJson} or {@link SaveJson} printed, as a load does.
   *
   * @throws SaveException with the line and the column of the mistake
   */
  public LoadResult loadJson(String json) throws SaveException {
    return new LoadResult(engine.open().saves.loadJson(json));
  }

  /**
   * Sends the changes, events and calls that are pending, and closes every connection and address.
   * Runs none of the world's callbacks; the actors can still be read.
   */
  @Override
  public void close() {
    engine.loop.close();
  }
}
