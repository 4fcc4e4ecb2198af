package dev.statecast.inspector;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A world's named channels and grid cells at the end of one tick. */
final class ChannelTable {
  /** The bytes sent are per second, to all subscribers. */
  record Row(int id, String name, String type, int actors, int subscribers, long sent) {}

  /** A named channel, or a cell. */
  record SharedChannel(ChannelState core, int id, Probe.@Nullable GridCell cell, int actors) {}

  /** Named channels first, since a grid may have thousands of cells; then the fullest. */
  private static final Comparator<SharedChannel> ORDER =
      Comparator.comparing((SharedChannel channel) -> channel.cell() != null)
          .thenComparingInt(channel -> channel.cell() == null ? 0 : -channel.actors())
          .thenComparingInt(SharedChannel::id);

  private final World world;
  private final Engine engine;
  private final Meter meter;
  private final Map<ChannelState, Channel> named = new HashMap<>();
  private @Nullable List<SharedChannel> all;

  ChannelTable(World world, Meter meter) {
    this.world = world;
    this.meter = meter;
    engine = Internals.engine(world);
  }

  @Nullable SharedChannel find(int id) {
    return id == 0 ? null : all().stream().filter(each -> each.id() == id).findFirst().orElse(null);
  }

  /** All, or those to which a connection subscribes. */
  Listing<Row> list(@Nullable Connection connection) {
    return listOf(channel -> connection == null || Sent.subscribes(connection, channel));
  }

  Listing<Row> holdersOf(ActorRecord record) {
    return listOf(channel -> record.slotIn(channel) != null);
  }

  Row row(SharedChannel channel) {
    Channel byName = named.get(channel.core());
    return new Row(
        channel.id(),
        byName != null ? byName.name() : nameOf(Objects.requireNonNull(channel.cell())),
        byName != null ? byName.type() : "cell",
        channel.actors(),
        channel.core().subscriptions.size(),
        meter.sentPerSecond(channel.core()));
  }

  private Listing<Row> listOf(Predicate<ChannelState> wanted) {
    return Listing.of(
        all().stream().filter(each -> wanted.test(each.core())).toList(), ORDER, this::row);
  }

  private List<SharedChannel> all() {
    if (all == null) {
      world.channels().forEach(each -> named.put(engine.directory.requireOpen(each), each));
      all = new ArrayList<>();
      for (ChannelState core : engine.channels.shared()) {
        all.add(new SharedChannel(core, core.id, Probe.cellOf(core), core.memberCount()));
      }
      // A closed channel lingers until its subscribers have been told.
      all.removeIf(each -> each.cell() == null && !named.containsKey(each.core()));
    }
    return all;
  }

  private static String nameOf(Probe.GridCell cell) {
    return cell.grid() + " (" + cell.column() + ", " + cell.row() + ")";
  }
}
