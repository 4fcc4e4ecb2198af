package dev.statecast.inspector;

import dev.statecast.inspector.Snapshot.ActorCopy;
import dev.statecast.inspector.Snapshot.ChannelCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import dev.statecast.inspector.Snapshot.SubscriptionCopy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's named channels and grid cells: all, a connection's, or an actor's. */
final class ChannelTable {
  /**
   * @param shared false for a channel that one connection has to itself
   * @param sent per second; null until it is measured
   */
  record Row(
      String key,
      String name,
      String type,
      boolean shared,
      int actors,
      int subscribers,
      @Nullable Long sent) {

    /** The bytes are those of the subscription if there is one, or else of all. */
    static Row of(ChannelCopy channel, @Nullable SubscriptionCopy subscription) {
      return new Row(
          channel.key(),
          channel.name(),
          channel.type(),
          channel.isShared(),
          channel.actors(),
          channel.subscribers(),
          subscription == null ? channel.sent() : subscription.sent());
    }
  }

  private ChannelTable() {}

  static Listing<Row> list(Snapshot snapshot, Selection chosen, Search search, Sort wanted) {
    ConnectionCopy connection = chosen.connection();
    ActorCopy actor = chosen.actor();
    List<Row> rows = new ArrayList<>();
    for (ChannelCopy channel : snapshot.channels().values()) {
      SubscriptionCopy subscription =
          connection == null ? null : connection.subscriptions().get(channel.index());
      if ((connection == null ? channel.isShared() : subscription != null)
          && (actor == null || actor.isIn(channel))
          && (search.isEmpty() || search.matches(channel.name() + " " + channel.type()))) {
        rows.add(Row.of(channel, subscription));
      }
    }
    Sort sort = wanted.or(Sort.DEAREST);
    // Among equals the named ones come first, since a grid may have thousands of idle cells.
    return Listing.of(
        rows,
        sort.direct(by(sort.column()))
            .thenComparing(row -> row.type.equals("cell"))
            .thenComparing(Row::name));
  }

  private static Comparator<Row> by(String column) {
    return switch (column) {
      case "name" -> Sort.byText(Row::name);
      case "type" -> Sort.byText(Row::type);
      case "actors" -> Comparator.comparingInt(Row::actors);
      case "subscribers" -> Comparator.comparingInt(Row::subscribers);
      default -> Sort.byRate(Row::sent);
    };
  }
}
