package dev.statecast.internal.cluster;

import dev.statecast.Channel;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.channel.NamedChannel;
import dev.statecast.internal.cluster.ClusterNumbers.InterestKind;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Repeats on every server the views and subscriptions that the game gives a client on one, so that
 * each sends it its own actors there. A filter is code, so the others learn only that there is one.
 */
final class Interests implements ChannelDirectory.Listener, Grids.Listener, ConnectionHook {
  private static final int MAX_NUMBERS = 4;

  /**
   * The latest change to one view, subscription or filter. The higher version wins.
   *
   * @param numbers a view's cell size, point and radius; a subscription's interval in nanoseconds,
   *     and 1 if the client asked for it
   */
  record Interest(long version, int author, int kind, String name, List<Double> numbers) {
    static Interest read(WireReader in) {
      Interest read =
          new Interest(
              in.varint64(),
              in.varint(),
              in.varint(),
              in.string(Call.MAX_TEXT_BYTES),
              new ArrayList<>());
      while (in.hasMore() && read.numbers.size() < MAX_NUMBERS) {
        read.numbers.add(Double.longBitsToDouble(in.fixed64()));
      }
      return read;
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

    /** Equal for changes to the same thing. */
    static String subject(int kind, String name) {
      return switch (kind) {
        case InterestKind.VIEW, InterestKind.UNVIEW -> "grid " + name;
        case InterestKind.FILTER, InterestKind.UNFILTER -> "filter " + name;
        default -> "channel " + name;
      };
    }
  }

  private final Environment env;
  private final Channels channels;
  private final ChannelDirectory directory;
  private final Grids grids;
  private final Roster roster;

  /** Whether another server's change is being applied, which must not be echoed. */
  private boolean isRepeating;

  Interests(
      Environment env, Channels channels, ChannelDirectory directory, Grids grids, Roster roster) {
    this.env = env;
    this.channels = channels;
    this.directory = directory;
    this.grids = grids;
    this.roster = roster;
  }

  @Override
  public void viewed(Peer peer, CellGrid grid, double x, double y, double radius) {
    publish(peer, InterestKind.VIEW, grid.name(), List.of(grid.cellSize(), x, y, radius));
  }

  @Override
  public void unviewed(Peer peer, CellGrid grid) {
    publish(peer, InterestKind.UNVIEW, grid.name(), List.of());
  }

  @Override
  public void subscriptionChanged(Peer peer, NamedChannel channel) {
    Subscription now = peer.subscriptionTo(channel.state);
    if (now == null || now.isEnding()) {
      publish(peer, InterestKind.UNSUBSCRIBE, channel.name(), List.of());
    } else {
      List<Double> numbers = List.of((double) now.intervalNanos(), now.requested ? 1.0 : 0);
      publish(peer, InterestKind.SUBSCRIBE, channel.name(), numbers);
    }
  }

  @Override
  public void filterChanged(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    if (client == null) {
      return;
    }
    String name = "the filter of server " + roster.id;
    if (peer.filter != null) {
      publish(peer, InterestKind.FILTER, name, List.of());
    } else if (client.interests.containsKey(Interest.subject(InterestKind.FILTER, name))) {
      publish(peer, InterestKind.UNFILTER, name, List.of());
    }
    updateFilterNeed(peer);
  }

  @Override
  public void closed(NamedChannel channel) {
    String subject = Interest.subject(InterestKind.SUBSCRIBE, channel.name());
    roster.clients.values().forEach(peer -> ClusterClient.require(peer).interests.remove(subject));
    if (!isRepeating) {
      roster.tellAll(ClusterMessage.CHANNEL_CLOSED, out -> out.string(channel.name()));
    }
  }

  void takeClose(WireReader in) {
    Channel channel = directory.find(in.string(Call.MAX_TEXT_BYTES));
    if (channel != null) {
      repeat(channel::close);
    }
  }

  /** The peer is null if the client has no link here. This server asks about it when it comes. */
  void take(@Nullable Peer peer, WireReader in) {
    if (peer == null) {
      return;
    }
    Interest interest = Interest.read(in);
    Map<String, Interest> known = ClusterClient.require(peer).interests;
    String subject = Interest.subject(interest.kind, interest.name);
    Interest before = known.get(subject);
    if (before == null || interest.isLaterThan(before)) {
      known.put(subject, interest);
      if (peer.isOpen()) {
        repeat(() -> apply(peer, interest));
      }
    }
  }

  void applyAll(Peer peer, ClusterClient client) {
    client.interests.values().forEach(interest -> repeat(() -> apply(peer, interest)));
  }

  private void publish(Peer peer, int kind, String name, List<Double> numbers) {
    ClusterClient client = ClusterClient.of(peer);
    if (isRepeating || client == null || !peer.isOpen()) {
      return;
    }
    Interest before = client.interests.get(Interest.subject(kind, name));
    if (before == null || before.kind != kind || !before.numbers.equals(numbers)) {
      long version = before == null ? 1 : before.version + 1;
      Interest interest = new Interest(version, roster.id, kind, name, numbers);
      client.interests.put(Interest.subject(kind, name), interest);
      Consumer<WireWriter> key = out -> out.uuid(client.key);
      roster.tellAll(ClusterMessage.INTEREST, key.andThen(interest::write));
    }
  }

  private void apply(Peer peer, Interest interest) {
    List<Double> numbers = interest.numbers;
    switch (interest.kind) {
      case InterestKind.VIEW -> {
        CellGrid grid = grids.foreign(interest.name, numbers.get(0));
        grid.view(peer, numbers.get(1), numbers.get(2), numbers.get(3));
      }
      case InterestKind.UNVIEW ->
          Optional.ofNullable(grids.find(interest.name)).ifPresent(grid -> grid.unview(peer));
      case InterestKind.FILTER, InterestKind.UNFILTER -> updateFilterNeed(peer);
      case InterestKind.SUBSCRIBE -> {
        Subscription added = channels.subscribe(peer, directory.findOrCreate(interest.name).state);
        added.setIntervalNanos(numbers.get(0).longValue());
        added.requested = numbers.get(1) != 0;
      }
      default ->
          Optional.ofNullable(directory.find(interest.name)).ifPresent(it -> it.unsubscribe(peer));
    }
  }

  /** While any server filters a client, one that has no filter shows it only what it owns. */
  private static void updateFilterNeed(Peer peer) {
    Collection<Interest> all = ClusterClient.require(peer).interests.values();
    peer.requireFilter(all.stream().anyMatch(each -> each.kind == InterestKind.FILTER));
  }

  private void repeat(Runnable change) {
    isRepeating = true;
    try {
      change.run();
    } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
      env.warnings.add("cannot repeat what another server has done: " + e.getMessage());
    } finally {
      isRepeating = false;
    }
  }
}
