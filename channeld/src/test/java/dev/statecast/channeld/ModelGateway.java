package dev.statecast.channeld;

import dev.statecast.internal.wire.WireWriter;
import dev.statecast.transport.shared.MemoryBudget;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The gateway's worst schedules on a virtual clock: channels run in a random order, and a message
 * that overflows a packet waits for the next. What the real one does is for the other tests.
 */
final class ModelGateway {
  static final Address WEST = Address.parse(URI.create("channeld://model:1#west"));

  private record Sent(int from, Pack pack) {}

  private record Channel(
      int owner, String metadata, Set<Integer> subscribers, ArrayDeque<Sent> queue) {
    Channel(int owner, String metadata) {
      this(owner, metadata, new LinkedHashSet<>(), new ArrayDeque<>());
    }
  }

  /** One connection. */
  final class Peer implements Socket {
    final List<Pack> delivered = new ArrayList<>();

    /** Its packets stop arriving, while what it sends still does. */
    boolean stalled;

    /** The real gateway blocks past 128. */
    int longestQueue;

    private final int id = peers.size() + 1;
    private final int shownId = nextIdIsOf == null ? id : nextIdIsOf.shownId;
    private final Listener listener;
    private final ArrayDeque<Pack> queue = new ArrayDeque<>();
    private boolean holdsLast;
    private boolean opened;
    private boolean closed;

    Peer(Listener listener) {
      this.listener = listener;
      byShownId.put(shownId, id);
      nextIdIsOf = null;
    }

    @Override
    public void send(Pack pack) {
      sent.add(pack);
      if (!drops.test(pack) && channels.containsKey(pack.channel())) {
        channels.get(pack.channel()).queue().add(new Sent(id, pack));
      }
    }

    @Override
    public void startCompressing() {}

    @Override
    public void close() {
      closed = true;
      byShownId.remove(shownId);
      channels.values().removeIf(channel -> channel.owner() == id);
    }

    private void add(Pack pack) {
      queue.add(pack);
      longestQueue = Math.max(longestQueue, queue.size());
      holdsLast = false;
    }

    private boolean hasMore() {
      return !queue.isEmpty() && !holdsLast && !stalled;
    }

    private void flush() {
      if (!opened) {
        opened = true;
        listener.opened();
      }
      WireWriter packet = new WireWriter();
      while (hasMore()) {
        int before = packet.size();
        queue.getFirst().addTo(packet);
        if (packet.size() > PacketCodec.MAX_INCOMING_BYTES) {
          packet.truncate(before);
          holdsLast = queue.size() == 1;
          break;
        }
        delivered.add(queue.removeFirst());
      }
      if (packet.size() > 0 && !closed) {
        listener.received(packet.toByteArray());
      }
    }
  }

  final List<Peer> peers = new ArrayList<>();
  final List<Pack> sent = new ArrayList<>();
  Predicate<Pack> drops = pack -> false;
  MemoryBudget budget = new MemoryBudget(Long.MAX_VALUE);
  boolean offersSnappy;

  /** The next peer gets this one's id, and its place in the table of ids. */
  Peer nextIdIsOf;

  private final Map<Integer, Integer> byShownId = new TreeMap<>();
  private final Map<Integer, Channel> channels = new TreeMap<>(Map.of(0, new Channel(0, "")));
  private final List<Gateway> connections = new ArrayList<>();
  private final Random random;
  private long now;

  ModelGateway(long seed) {
    random = new Random(seed);
  }

  Gateway connect() {
    Socket.Opener opener =
        (address, listener) -> {
          peers.add(new Peer(listener));
          return peers.get(peers.size() - 1);
        };
    connections.add(new Gateway(this, budget, WEST, opener, () -> now));
    return connections.get(connections.size() - 1);
  }

  int channelCount() {
    return channels.size() - 1;
  }

  /** Handles some of each channel's messages. */
  void step() {
    for (Channel channel : List.copyOf(channels.values())) {
      for (int count = random.nextInt(channel.queue().size() + 1); count > 0; count--) {
        handle(channel, channel.queue().removeFirst());
      }
    }
    List.copyOf(peers).forEach(Peer::flush);
  }

  void settle() {
    do {
      step();
    } while (channels.values().stream().anyMatch(channel -> !channel.queue().isEmpty())
        || peers.stream().anyMatch(Peer::hasMore));
  }

  void pass(long millis) {
    for (long end = now + millis; now < end; ) {
      settle();
      now += 50;
      connections.forEach(Gateway::maintain);
    }
    settle();
  }

  private void handle(Channel channel, Sent message) {
    Pack pack = message.pack();
    WireWriter body = new WireWriter();
    switch (pack.type()) {
      case Pack.AUTH -> {
        body.varintField(2, peers.get(message.from() - 1).shownId);
        body.varintField(3, offersSnappy ? PacketCodec.SNAPPY : 0);
      }
      case Pack.CREATE -> {
        int id = 1;
        while (channels.containsKey(id)) {
          id++;
        }
        channels.put(id, new Channel(message.from(), text(pack)));
        body.varintField(4, id);
      }
      case Pack.LIST ->
          channels.forEach(
              (id, each) -> {
                if (each.metadata().contains(text(pack))) {
                  int start = body.beginField(1);
                  body.varintField(1, id);
                  body.stringField(3, each.metadata());
                  body.end(start);
                }
              });
      default -> {
        route(channel, pack);
        return;
      }
    }
    deliver(message.from(), new Pack(0, 0, pack.stub(), pack.type(), body.toByteArray()));
  }

  private void route(Channel channel, Pack pack) {
    int named = pack.fields().number(1);
    Optional<Integer> addressee = Optional.ofNullable(byShownId.get(named));
    switch (pack.type()) {
      case Pack.SUBSCRIBE ->
          addressee.filter(channel.subscribers()::add).ifPresent(peer -> deliver(peer, pack));
      case Pack.UNSUBSCRIBE ->
          addressee.filter(channel.subscribers()::remove).ifPresent(peer -> deliver(peer, pack));
      case Pack.UP -> deliver(channel.owner(), pack);
      case Pack.DOWN -> addressee.ifPresent(peer -> deliver(peer, pack));
      case Pack.SHARED -> channel.subscribers().forEach(peer -> deliver(peer, pack));
      case Pack.REMOVE -> {
        channel.subscribers().forEach(peer -> deliver(peer, pack));
        channels.remove(named);
      }
      default -> throw new AssertionError("message type " + pack.type());
    }
  }

  private void deliver(int peer, Pack pack) {
    peers.get(peer - 1).add(pack);
  }

  private static String text(Pack request) {
    return new String(request.fields().bytes(2), StandardCharsets.UTF_8);
  }
}
