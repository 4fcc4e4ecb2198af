package dev.statecast.internal.world;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.internal.world.Placement.ChannelInfo;
import dev.statecast.internal.world.Placement.GridInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A world's channels and grids by name, and its peers' requests to subscribe. */
public final class Directory {
  private static final int MAX_NAME_CHARS = 256;

  public final Channel global;
  private final Engine engine;
  private final Map<String, NamedChannel> channels = new LinkedHashMap<>();
  private final Map<String, CellGrid> grids = new HashMap<>();
  private final List<BiPredicate<? super Connection, ? super Channel>> deciders = new ArrayList<>();

  Directory(Engine engine) {
    this.engine = engine;
    NamedChannel first = new NamedChannel(engine, engine.channels.global, "global", "", Map.of());
    channels.put(first.name(), first);
    global = first;
  }

  public @Nullable Channel find(String name) {
    return channels.get(name);
  }

  public Channel create(String name, String type, Map<String, String> metadata) {
    NamedChannel known = channels.get(checkName(name));
    if (known != null && !known.isRestored) {
      throw new IllegalArgumentException("there is already a channel \"" + name + "\"");
    }
    Objects.requireNonNull(type, "type");
    Map<String, String> checked = Map.copyOf(metadata);
    if (known != null) {
      known.isRestored = false;
      known.describe(type, checked);
      return known;
    }
    NamedChannel channel =
        new NamedChannel(engine, engine.channels.create(Fanout.Kind.SHARED), name, type, checked);
    channels.put(name, channel);
    return channel;
  }

  NamedChannel findOrCreate(String name) {
    NamedChannel found = channels.get(name);
    return found != null ? found : (NamedChannel) create(name, "", Map.of());
  }

  /** The channels for a save, oldest first. One that a connection owns ends with it. */
  public List<ChannelInfo> describeChannels() {
    List<ChannelInfo> all = new ArrayList<>();
    for (NamedChannel channel : channels.values()) {
      if (channel.owner() == null && !(channel.equals(global) && channel.info().isBlank())) {
        all.add(channel.info());
      }
    }
    return all;
  }

  public List<GridInfo> describeGrids() {
    List<GridInfo> all = new ArrayList<>();
    for (CellGrid grid : new TreeMap<>(grids).values()) {
      if (!grid.isForeign) {
        all.add(grid.info());
      }
    }
    return all;
  }

  /** Makes what is missing of a save's channels and grids. */
  public void restore(List<ChannelInfo> savedChannels, List<GridInfo> savedGrids) {
    savedChannels.forEach(this::restore);
    savedGrids.forEach(this::restore);
  }

  /** What the game has said of a channel in this world counts before what a save says. */
  NamedChannel restore(ChannelInfo saved) {
    NamedChannel channel = channels.get(saved.name());
    if (channel == null) {
      channel = findOrCreate(saved.name());
      channel.isRestored = true;
    }
    if (channel.info().isBlank() && !saved.isBlank()) {
      channel.describe(saved.type(), saved.metadata());
    }
    return channel;
  }

  CellGrid restore(GridInfo saved) {
    CellGrid grid = grids.get(saved.name());
    if (grid == null) {
      grid = grid(saved.name(), saved.cellSize());
      grid.margin = saved.margin();
      grid.isRestored = true;
    }
    grid.isForeign = false;
    return grid;
  }

  Collection<CellGrid> grids() {
    return grids.values();
  }

  public List<Channel> all() {
    return List.copyOf(channels.values());
  }

  public List<Channel> matching(String type, Map<String, String> metadata) {
    List<NamedChannel> found = new ArrayList<>(channels.values());
    found.removeIf(channel -> !channel.matches(type, metadata));
    return List.copyOf(found);
  }

  public CellGrid grid(String name, double cellSize) {
    CellGrid grid =
        grids.computeIfAbsent(checkName(name), same -> new CellGrid(engine, name, cellSize));
    if (grid.cellSize() != cellSize && grid.isRestored) {
      CellGrid resized = new CellGrid(engine, name, cellSize);
      grid.closeInto(resized);
      grids.put(name, resized);
      return resized;
    } else if (grid.cellSize() != cellSize) {
      throw new IllegalArgumentException(
          grid + " has cells of " + grid.cellSize() + ", not " + cellSize);
    }
    grid.isForeign = false;
    grid.isRestored = false;
    return grid;
  }

  /** A grid that another server's game has named. */
  CellGrid foreignGrid(String name, double cellSize) {
    CellGrid known = grids.get(name);
    boolean isForeign = known == null || known.isForeign;
    CellGrid grid = grid(name, cellSize);
    grid.isForeign = isForeign;
    return grid;
  }

  @Nullable CellGrid findGrid(String name) {
    return grids.get(name);
  }

  /** The core of one of this world's open channels, or an exception. */
  public Fanout requireOpen(Channel channel) {
    if (Objects.requireNonNull(channel, "channel") instanceof NamedChannel named
        && named.engine == engine) {
      return named.open();
    }
    throw new IllegalArgumentException(channel + " belongs to another world");
  }

  public void addDecider(BiPredicate<? super Connection, ? super Channel> decider) {
    deciders.add(Objects.requireNonNull(decider, "decider"));
  }

  void remove(NamedChannel channel) {
    channels.remove(channel.name());
  }

  void remove(CellGrid grid) {
    grids.remove(grid.name());
  }

  /** Ends a closed connection's views, and closes or takes back its channels. */
  void release(Peer peer) {
    new ArrayList<>(peer.viewedGrids).forEach(grid -> grid.unview(peer));
    for (NamedChannel channel : new ArrayList<>(peer.ownedChannels)) {
      if (peer.keepsActors) {
        channel.setOwner(null);
      } else {
        channel.close();
      }
    }
  }

  CompletableFuture<Boolean> request(Peer peer, String name, int intervalMillis) {
    Call call = new Call(Call.Kind.SUBSCRIBE);
    call.text = checkName(name);
    call.number = Subscription.checkInterval(intervalMillis);
    CompletableFuture<Boolean> granted = new CompletableFuture<>();
    peer.requests.ask(
        "the request for \"" + name + "\"",
        call,
        null,
        Answer.completing(granted, (reply, none) -> reply.number != 0));
    return granted;
  }

  void requestEnd(Peer peer, String name) {
    Call call = new Call(Call.Kind.UNSUBSCRIBE);
    call.text = checkName(name);
    engine.outbox.post(peer, call, null);
  }

  void answerRequest(Peer peer, Call request) {
    NamedChannel channel = channels.get(request.text);
    boolean granted = channel != null && allows(peer, channel);
    if (granted && channel != null) {
      Subscription before = peer.subscriptionTo(channel.fanout);
      boolean byTheGame = before != null && !before.ending && !before.requested;
      Subscription subscription = engine.channels.subscribe(peer, channel.fanout);
      subscription.forced = true;
      if (!byTheGame) {
        subscription.requested = true;
        // A subscriber holds freed NetIds back until its next fan-out.
        subscription.intervalNanos =
            Math.min(
                TimeUnit.MILLISECONDS.toNanos(Integer.toUnsignedLong(request.number)),
                engine.limits.horizon().toNanos());
        channel.changed(peer);
      }
    }
    Call answer = new Call(Call.Kind.RESULT);
    answer.request = request.request;
    answer.number = granted ? 1 : 0;
    engine.outbox.post(peer, answer, null);
  }

  /** A peer can end only the subscriptions that it asked for. */
  void endRequested(Peer peer, String name) {
    NamedChannel channel = channels.get(name);
    Subscription subscription = channel == null ? null : peer.subscriptionTo(channel.fanout);
    if (channel != null && subscription != null && subscription.requested) {
      channel.unsubscribe(peer);
    }
  }

  private boolean allows(Peer peer, NamedChannel channel) {
    try {
      boolean allowed = peer.equals(channel.owner());
      for (int i = 0; !allowed && i < deciders.size(); i++) {
        allowed = deciders.get(i).test(peer, channel);
      }
      return allowed && !channel.isClosed();
    } catch (Throwable thrown) {
      engine.failures.add(
          peer, "an onSubscriptionRequest callback failed on " + channel + " for " + peer, thrown);
      return false;
    }
  }

  static String checkName(String name) {
    if (Objects.requireNonNull(name, "name").isEmpty() || name.length() > MAX_NAME_CHARS) {
      throw new IllegalArgumentException(
          "a name has from 1 to " + MAX_NAME_CHARS + " characters, not " + name.length());
    }
    return name;
  }
}
