package dev.statecast.inspector;

import dev.statecast.inspector.Snapshot.ActorCopy;
import dev.statecast.inspector.Snapshot.ChannelCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import dev.statecast.inspector.Snapshot.ConnectionName;
import dev.statecast.inspector.Snapshot.SubscriptionCopy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's open links: all, a channel's subscribers, or those that see an actor. */
final class ConnectionTable {
  private static final String GAUGE = "gauge ";

  /** The bytes sent and received are per second, and null until they are measured. */
  record Row(
      ConnectionName who,
      String address,
      boolean suspended,
      double rttMillis,
      double networkRttMillis,
      @Nullable Long sent,
      @Nullable Long received,
      long queued,
      long droppedCalls,
      long refusedCalls,
      List<Figure> gauges) {

    private Row withSent(@Nullable Long part) {
      return new Row(
          who,
          address,
          suspended,
          rttMillis,
          networkRttMillis,
          part,
          received,
          queued,
          droppedCalls,
          refusedCalls,
          gauges);
    }
  }

  private ConnectionTable() {}

  /** With a channel, the bytes sent are those of that channel alone. */
  static Listing<Row> list(Snapshot snapshot, Selection chosen, Search search, Sort wanted) {
    ChannelCopy channel = chosen.channel();
    ActorCopy actor = chosen.actor();
    List<Row> rows = new ArrayList<>();
    for (ConnectionCopy each : snapshot.connections().values()) {
      if (!matches(search, each.row()) || (actor != null && !Sight.sees(each, actor))) {
        continue;
      }
      SubscriptionCopy subscription =
          channel == null ? null : each.subscriptions().get(channel.index());
      if (channel == null) {
        rows.add(each.row());
      } else if (subscription != null) {
        rows.add(each.row().withSent(subscription.sent()));
      }
    }
    Sort sort = wanted.or(Sort.DEAREST);
    return Listing.of(rows, sort.direct(by(sort.column())).thenComparingInt(row -> row.who.key()));
  }

  private static boolean matches(Search search, Row row) {
    return search.isEmpty()
        || search.isExactly("Connection " + row.who.id())
        || search.matches(row.who.label() + " #" + row.who.id())
        || search.matches(row.address);
  }

  private static Comparator<Row> by(String column) {
    return switch (column) {
      case "name" -> Sort.byText((Row row) -> row.who.name()).thenComparingInt(row -> row.who.id());
      case "address" -> Sort.byText(Row::address);
      case "received" -> Sort.byRate(Row::received);
      case "networkRtt" -> Comparator.comparingDouble(Row::networkRttMillis);
      case "rtt" -> Comparator.comparingDouble(Row::rttMillis);
      case "queued" -> Comparator.comparingLong(Row::queued);
      case "dropped" -> Comparator.comparingLong(Row::droppedCalls);
      case "refused" -> Comparator.comparingLong(Row::refusedCalls);
      default ->
          column.startsWith(GAUGE)
              ? byGauge(column.substring(GAUGE.length()))
              : Sort.byRate(Row::sent);
    };
  }

  private static Comparator<Row> byGauge(String name) {
    return Comparator.comparingDouble(
        row ->
            row.gauges.stream()
                .filter(gauge -> gauge.name().equals(name))
                .mapToDouble(Figure::value)
                .findFirst()
                .orElse(Double.NEGATIVE_INFINITY));
  }
}
