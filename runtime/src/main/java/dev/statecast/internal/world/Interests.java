package dev.statecast.internal.world;

import dev.statecast.Channel;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Repeats on every server what the game says on one about a client's views and subscriptions, so
 * that each sends it its own actors there. A filter cannot travel, so the others learn only that
 * there is one. Of two words on one thing, the later version wins.
 */
final class Interests {
  private static final int VIEW = 0;
  private static final int UNVIEW = 1;
  private static final int SUBSCRIBE = 2;
  private static final int UNSUBSCRIBE = 3;
  private static final int FILTER = 4;
  private static final int UNFILTER = 5;
  private static final int MAX_NUMBERS = 4;

  /**
   * @param numbers a view's cell size, point and radius; a subscription's interval in nanoseconds,
   *     and 1 if the client asked for it
   */
  record Interest(long version, int author, int kind, String name, List<Double> numbers) {
    static Interest read(WireReader in) {
      long version = in.varint64();
      int author = in.varint();
      int kind = in.varint();
      String name = in.string(Note.MAX_TEXT_BYTES);
      List<Double> numbers = new ArrayList<>();
      while (in.hasMore() && numbers.size() < MAX_NUMBERS) {
        numbers.add(Double.longBitsToDouble(in.fixed64()));
      }
      return new Interest(version, author, kind, name, numbers);
    }

    void write(WireWriter out) {
      out.varint64(version);
      out.varint(author);
      out.varint(kind);
      out.string(name);
      numbers.forEach(number -> out.fixed64(Double.doubleToRawLongBits(number)));
    }

    boolean isLaterThan(Interest other) {
      return version != other.version ? version > other.version : author > other.author;
    }
  }

  private final Engine engine;
  private final Membership cluster;

  /** Whether another server's word is being carried out, which must not be told back. */
  private boolean repeating;

  Interests(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
  }

  void viewed(Peer peer, CellGrid grid, double x, double y, double radius) {
    say(peer, VIEW, grid.name(), List.of(grid.cellSize(), x, y, radius));
  }

  void unviewed(Peer peer, CellGrid grid) {
    say(peer, UNVIEW, grid.name(), List.of());
  }

  void subscriptionChanged(Peer peer, NamedChannel channel) {
    Subscription now = peer.subscriptionTo(channel.fanout);
    if (now == null || now.ending) {
      say(peer, UNSUBSCRIBE, channel.name(), List.of());
    } else {
      say(
          peer,
          SUBSCRIBE,
          channel.name(),
          List.of((double) now.intervalNanos, now.requested ? 1.0 : 0));
    }
  }

  void filterChanged(Peer peer, Client client, boolean hasOne) {
    String name = "the filter of server " + cluster.id;
    if (hasOne || client.interests.containsKey(key(FILTER, name))) {
      say(peer, hasOne ? FILTER : UNFILTER, name, List.of());
    }
    noteFilters(peer, client);
  }

  void closed(NamedChannel channel) {
    for (Peer peer : engine.network.peers) {
      if (peer.client != null) {
        peer.client.interests.remove(key(SUBSCRIBE, channel.name()));
      }
    }
    if (!repeating) {
      cluster.tellAll(Note.CHANNEL_CLOSED.with(out -> out.string(channel.name())));
    }
  }

  void takeClose(WireReader in) {
    Channel channel = engine.directory.find(in.string(Note.MAX_TEXT_BYTES));
    if (channel != null) {
      repeat(channel::close);
    }
  }

  /**
   * @param peer null if the client is not here; it is asked about when it comes
   */
  void take(@Nullable Peer peer, WireReader in) {
    if (peer == null) {
      return;
    }
    Interest interest = Interest.read(in);
    Map<String, Interest> known = Objects.requireNonNull(peer.client).interests;
    String key = key(interest.kind, interest.name);
    Interest before = known.get(key);
    if (before == null || interest.isLaterThan(before)) {
      known.put(key, interest);
      if (peer.isOpen()) {
        repeat(() -> apply(peer, interest));
      }
    }
  }

  void applyAll(Peer peer, Client client) {
    client.interests.values().forEach(interest -> repeat(() -> apply(peer, interest)));
  }

  private void say(Peer peer, int kind, String name, List<Double> numbers) {
    Client client = peer.client;
    if (repeating || client == null || !peer.isOpen()) {
      return;
    }
    Interest before = client.interests.get(key(kind, name));
    if (before != null && before.kind == kind && before.numbers.equals(numbers)) {
      return;
    }
    Interest interest =
        new Interest(before == null ? 1 : before.version + 1, cluster.id, kind, name, numbers);
    client.interests.put(key(kind, name), interest);
    cluster.tellAll(
        Note.INTEREST.with(
            out -> {
              Note.writeKey(out, client.key);
              interest.write(out);
            }));
  }

  private void apply(Peer peer, Interest interest) {
    List<Double> numbers = interest.numbers;
    if (interest.kind == VIEW) {
      engine
          .directory
          .foreignGrid(interest.name, numbers.get(0))
          .view(peer, numbers.get(1), numbers.get(2), numbers.get(3));
    } else if (interest.kind == UNVIEW) {
      CellGrid grid = engine.directory.findGrid(interest.name);
      if (grid != null) {
        grid.unview(peer);
      }
    } else if (interest.kind == FILTER || interest.kind == UNFILTER) {
      noteFilters(peer, Objects.requireNonNull(peer.client));
    } else if (interest.kind == SUBSCRIBE) {
      Subscription subscription =
          engine.channels.subscribe(peer, engine.directory.findOrCreate(interest.name).fanout);
      subscription.intervalNanos = numbers.get(0).longValue();
      subscription.requested = numbers.get(1) != 0;
    } else {
      Channel channel = engine.directory.find(interest.name);
      if (channel != null) {
        channel.unsubscribe(peer);
      }
    }
  }

  private static void noteFilters(Peer peer, Client client) {
    peer.requireFilter(client.interests.values().stream().anyMatch(each -> each.kind == FILTER));
  }

  private void repeat(Runnable word) {
    repeating = true;
    try {
      word.run();
    } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
      engine.warnings.add("cannot repeat what another server has done: " + e.getMessage());
    } finally {
      repeating = false;
    }
  }

  private static String key(int kind, String name) {
    return switch (kind) {
      case VIEW, UNVIEW -> "grid " + name;
      case FILTER, UNFILTER -> "filter " + name;
      default -> "channel " + name;
    };
  }
}
