package dev.statecast.internal.cluster;

import dev.statecast.Channel;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.channel.NamedChannel;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Repeats on every server what the game says on one about a client's views and subscriptions, so
 * that each sends it its own actors there. A filter cannot travel, so the others learn only that
 * there is one. Of two words on one thing, the later version wins.
 */
final class Interests implements ChannelDirectory.Listener {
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
      String name = in.string(Call.MAX_TEXT_BYTES);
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

  private final Environment env;
  private final Channels channels;
  private final Peers peers;
  private final ChannelDirectory directory;
  private final Grids grids;
  private final Roster roster;

  /** Whether another server's word is being carried out, which must not be told back. */
  private boolean repeating;

  Interests(
      Environment env,
      Channels channels,
      Peers peers,
      ChannelDirectory directory,
      Grids grids,
      Roster roster) {
    this.env = env;
    this.channels = channels;
    this.peers = peers;
    this.directory = directory;
    this.grids = grids;
    this.roster = roster;
  }

  void viewed(Peer peer, CellGrid grid, double x, double y, double radius) {
    say(peer, VIEW, grid.name(), List.of(grid.cellSize(), x, y, radius));
  }

  void unviewed(Peer peer, CellGrid grid) {
    say(peer, UNVIEW, grid.name(), List.of());
  }

  @Override
  public void subscriptionChanged(Peer peer, NamedChannel channel) {
    Subscription now = peer.subscriptionTo(channel.state);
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

  void filterChanged(Peer peer, ClusterClient client, boolean hasOne) {
    String name = "the filter of server " + roster.id;
    if (hasOne || client.interests.containsKey(key(FILTER, name))) {
      say(peer, hasOne ? FILTER : UNFILTER, name, List.of());
    }
    noteFilters(peer, client);
  }

  @Override
  public void closed(NamedChannel channel) {
    for (Peer peer : peers.all) {
      ClusterClient client = ClusterClient.of(peer);
      if (client != null) {
        client.interests.remove(key(SUBSCRIBE, channel.name()));
      }
    }
    if (!repeating) {
      roster.tellAll(ClusterMessage.CHANNEL_CLOSED, out -> out.string(channel.name()));
    }
  }

  void takeClose(WireReader in) {
    Channel channel = directory.find(in.string(Call.MAX_TEXT_BYTES));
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
    Map<String, Interest> known = ClusterClient.require(peer).interests;
    String key = key(interest.kind, interest.name);
    Interest before = known.get(key);
    if (before == null || interest.isLaterThan(before)) {
      known.put(key, interest);
      if (peer.isOpen()) {
        repeat(() -> apply(peer, interest));
      }
    }
  }

  void applyAll(Peer peer, ClusterClient client) {
    client.interests.values().forEach(interest -> repeat(() -> apply(peer, interest)));
  }

  private void say(Peer peer, int kind, String name, List<Double> numbers) {
    ClusterClient client = ClusterClient.of(peer);
    if (repeating || client == null || !peer.isOpen()) {
      return;
    }
    Interest before = client.interests.get(key(kind, name));
    if (before != null && before.kind == kind && before.numbers.equals(numbers)) {
      return;
    }
    Interest interest =
        new Interest(before == null ? 1 : before.version + 1, roster.id, kind, name, numbers);
    client.interests.put(key(kind, name), interest);
    roster.tellAll(
        ClusterMessage.INTEREST,
        out -> {
          out.uuid(client.key);
          interest.write(out);
        });
  }

  private void apply(Peer peer, Interest interest) {
    List<Double> numbers = interest.numbers;
    if (interest.kind == VIEW) {
      grids
          .foreign(interest.name, numbers.get(0))
          .view(peer, numbers.get(1), numbers.get(2), numbers.get(3));
    } else if (interest.kind == UNVIEW) {
      CellGrid grid = grids.find(interest.name);
      if (grid != null) {
        grid.unview(peer);
      }
    } else if (interest.kind == FILTER || interest.kind == UNFILTER) {
      noteFilters(peer, ClusterClient.require(peer));
    } else if (interest.kind == SUBSCRIBE) {
      Subscription subscription =
          channels.subscribe(peer, directory.findOrCreate(interest.name).state);
      subscription.intervalNanos = numbers.get(0).longValue();
      subscription.requested = numbers.get(1) != 0;
    } else {
      Channel channel = directory.find(interest.name);
      if (channel != null) {
        channel.unsubscribe(peer);
      }
    }
  }

  private static void noteFilters(Peer peer, ClusterClient client) {
    peer.requireFilter(client.interests.values().stream().anyMatch(each -> each.kind == FILTER));
  }

  private void repeat(Runnable word) {
    repeating = true;
    try {
      word.run();
    } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
      env.warnings.add("cannot repeat what another server has done: " + e.getMessage());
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
