package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a page shows, as of the end of one tick. It holds no part of the world, so any thread
 * may read it. A list is null unless it is of the page's view.
 *
 * @param connection the one that the query names, or null if there is none such; so too the channel
 *     and the actor
 */
record Answer(
    String schema,
    int connectionId,
    int actorCount,
    int connectionCount,
    List<Figure> gauges,
    List<Second> seconds,
    ConnectionTable.@Nullable Row connection,
    ChannelTable.@Nullable Row channel,
    @Nullable ActorSheet actor,
    @Nullable ActorTable actors,
    @Nullable Listing<ConnectionTable.Row> connections,
    @Nullable Listing<ChannelTable.Row> channels) {

  static Answer to(Query query, World world, Meter meter) {
    Engine engine = Internals.engine(world);
    Names names = new Names(engine);
    ConnectionTable connections = new ConnectionTable(world, meter, names);
    ChannelTable channels = new ChannelTable(world, meter);
    Connection connection = connections.find(query.connection());
    var channel = channels.find(query.channel());
    var core = channel == null ? null : channel.core();
    // What has gone sees nothing and holds nothing.
    boolean gone =
        (query.connection() != 0 && connection == null) || (query.channel() != 0 && core == null);
    String view = gone ? "" : query.view();
    return new Answer(
        engine.env.schema.name,
        world.connectionId(),
        engine.actors.count(),
        world.connections().size(),
        Figure.ofWorld(engine.gauges),
        meter.secondsAfter(query.after()),
        connection == null ? null : connections.row(connection),
        channel == null ? null : channels.row(channel),
        view.equals("actors")
            ? ActorSheet.of(engine, query.actor(), connection, names, connections, channels)
            : null,
        view.equals("actors")
            ? ActorTable.of(engine, query.search(), connection, core, names)
            : null,
        view.equals("connections") ? connections.list(core) : null,
        view.equals("channels") ? channels.list(connection) : null);
  }
}
