package dev.statecast.inspector;

import dev.statecast.inspector.Snapshot.ChannelCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a page shows of a {@link Snapshot}. A list is null unless it is of the page's view, and
 * the connection and the channel that narrow it are open.
 *
 * @param connection the one that the query names, or null if there is none such; so too the channel
 *     and the actor
 */
record Answer(
    Snapshot.Summary world,
    List<Second> seconds,
    ConnectionTable.@Nullable Row connection,
    ChannelTable.@Nullable Row channel,
    @Nullable ActorSheet actor,
    @Nullable ActorTable actors,
    @Nullable Listing<ConnectionTable.Row> connections,
    @Nullable Listing<ChannelTable.Row> channels) {

  static Answer to(Query query, Snapshot snapshot) {
    Selection chosen = Selection.of(query, snapshot);
    ConnectionCopy connection = chosen.connection();
    ChannelCopy channel = chosen.channel();
    // What has gone sees nothing and holds nothing.
    boolean gone =
        (query.connection() != 0 && connection == null)
            || (!query.channel().isEmpty() && channel == null)
            || (query.actor() != 0 && chosen.actor() == null && !query.view().equals("actors"));
    String view = gone ? "" : query.view();
    Sight sight = new Sight(snapshot);
    return new Answer(
        snapshot.summary(),
        snapshot.seconds().stream().filter(second -> second.number() > query.after()).toList(),
        connection == null ? null : connection.row(),
        channel == null ? null : ChannelTable.Row.of(channel, null),
        view.equals("actors") ? ActorSheet.of(snapshot, sight, chosen) : null,
        view.equals("actors") ? ActorTable.of(snapshot, sight, chosen, query) : null,
        view.equals("connections")
            ? ConnectionTable.list(snapshot, chosen, new Search(query.search()), query.sort())
            : null,
        view.equals("channels")
            ? ChannelTable.list(snapshot, chosen, new Search(query.search()), query.sort())
            : null);
  }
}
