package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.probe.Gauges;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's open connections at the end of one tick. */
final class ConnectionTable {
  /** The bytes sent and received are per second. */
  record Row(
      int id,
      String name,
      String address,
      boolean suspended,
      double rttMillis,
      double networkRttMillis,
      long sent,
      long received,
      long queued,
      long droppedCalls,
      long refusedCalls,
      List<Figure> gauges) {}

  private final List<Connection> all;
  private final Gauges gauges;
  private final Meter meter;
  private final Names names;

  ConnectionTable(World world, Meter meter, Names names) {
    all = world.connections();
    gauges = Internals.engine(world).gauges;
    this.meter = meter;
    this.names = names;
  }

  @Nullable Connection find(int id) {
    return all.stream().filter(connection -> connection.id() == id).findFirst().orElse(null);
  }

  /** All, or the subscribers of a channel. */
  Listing<Row> list(@Nullable ChannelState channel) {
    return listOf(
        all.stream().filter(each -> channel == null || Sent.subscribes(each, channel)).toList());
  }

  Listing<Row> observersOf(ActorRecord record) {
    return listOf(
        all.stream().filter(each -> Sent.wasSent(each, record, /* asOwner= */ false)).toList());
  }

  Row row(Connection connection) {
    Meter.Bytes rate = meter.perSecond(connection);
    return new Row(
        connection.id(),
        names.of(connection),
        connection.remoteAddress(),
        connection.isSuspended(),
        connection.rttMillis(),
        connection.networkRttMillis(),
        rate.sent(),
        rate.received(),
        connection.queuedBytes(),
        connection.droppedCalls(),
        connection.refusedCalls(),
        Figure.of(connection, gauges));
  }

  private Listing<Row> listOf(List<Connection> connections) {
    return Listing.of(connections, Comparator.comparingInt(Connection::id), this::row);
  }
}
