package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.inspector.Rates.Bytes;
import dev.statecast.inspector.Rates.Feed;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.probe.LinkReading;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Remote;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures a world second by second. It exists only while a page is open. */
final class Meter {
  private static final int SECONDS_KEPT = 60;

  /** The page's cost view ranks by the mean of so many seconds. */
  private static final int SECONDS_OF_MEAN = 5;

  final Ledger ledger;
  final Phases phases;
  private final World world;
  private final Engine engine;
  private final Deque<Second> seconds = new ArrayDeque<>();
  private final Deque<Map<Connection, Bytes>> recent = new ArrayDeque<>();
  private Rates last = Rates.NONE;
  private Rates beforeLast = Rates.NONE;

  // Of the second that is running.
  private double startMillis;
  private Bytes worldAtStart;
  private Map<Connection, Bytes> linksAtStart;
  private Map<Feed, Long> feeds = new HashMap<>();

  Meter(World world, double nowMillis) {
    this.world = world;
    engine = Internals.engine(world);
    ledger = new Ledger(engine);
    phases = new Phases(world.counters());
    startMillis = nowMillis;
    worldAtStart = readWorld();
    linksAtStart = readLinks();
  }

  void updateWritten(Connection to, Probe.Update update, int bytes) {
    long start = System.nanoTime();
    ledger.chargeUpdate(update, bytes);
    feeds.merge(new Feed(to, update.channel()), (long) bytes, Long::sum);
    phases.spentInSend(System.nanoTime() - start);
  }

  void tickEnded(double nowMillis) {
    if (phases.endsTick() && nowMillis - startMillis >= 1000) {
      endSecond(nowMillis, nowMillis - startMillis);
      startMillis = nowMillis;
    }
  }

  /** Those whose numbers are above the first, and up to the second. */
  List<Second> seconds(long after, long upTo) {
    return seconds.stream().filter(each -> each.number() > after && each.number() <= upTo).toList();
  }

  /** Of the last whole second. */
  Rates rates() {
    return last;
  }

  /** Of this second if it is the last but one, and otherwise of the last. */
  Rates ratesOf(long second) {
    return second != 0 && second == beforeLast.second() ? beforeLast : last;
  }

  private void endSecond(double nowMillis, double millis) {
    Bytes worldNow = readWorld();
    Bytes spent = worldNow.since(worldAtStart);
    worldAtStart = worldNow;
    Map<Connection, Bytes> byLink = takeLinks();
    beforeLast = last;
    last = takeRates(byLink, millis);
    keep(recent, last.connections(), SECONDS_OF_MEAN);
    keep(
        seconds,
        new Second(
            last.second(),
            nowMillis,
            millis,
            spent.sent(),
            spent.received(),
            phases.take(),
            ledger.take(),
            busiest(byLink)),
        SECONDS_KEPT);
  }

  private Map<Connection, Bytes> takeLinks() {
    Map<Connection, Bytes> before = linksAtStart;
    linksAtStart = readLinks();
    Map<Connection, Bytes> spent = new HashMap<>(linksAtStart);
    spent.replaceAll((link, now) -> now.since(before.getOrDefault(link, Bytes.NONE)));
    return spent;
  }

  private Rates takeRates(Map<Connection, Bytes> byLink, double millis) {
    Map<Feed, Long> byFeed = feeds;
    feeds = new HashMap<>();
    Map<ChannelState, Long> byChannel = new HashMap<>();
    engine.channels.shared().forEach(channel -> byChannel.put(channel, 0L));
    byFeed.forEach((feed, bytes) -> byChannel.merge(feed.channel(), bytes, Long::sum));
    byChannel.replaceAll((channel, bytes) -> perSecond(bytes, millis));
    byFeed.replaceAll((feed, bytes) -> perSecond(bytes, millis));
    Map<Connection, Bytes> links = new HashMap<>(byLink);
    links.replaceAll(
        (link, bytes) ->
            new Bytes(perSecond(bytes.sent(), millis), perSecond(bytes.received(), millis)));
    return new Rates(world.counters().ticks(), links, byChannel, byFeed);
  }

  /** The page could not find the means itself: it is not told of every connection. */
  private Listing<Second.Traffic> busiest(Map<Connection, Bytes> byLink) {
    Map<Connection, Long> sums = new HashMap<>();
    for (Map<Connection, Bytes> second : recent) {
      second.forEach((link, rate) -> sums.merge(link, rate.sent(), Long::sum));
    }
    sums.keySet().retainAll(byLink.keySet());
    Names names = new Names(engine);
    return Listing.of(
            sums.entrySet(),
            Comparator.comparingLong((Map.Entry<Connection, Long> sum) -> -sum.getValue())
                .thenComparingInt(sum -> sum.getKey().id()))
        .map(
            sum ->
                new Second.Traffic(
                    names.of((Remote) sum.getKey()),
                    byLink.getOrDefault(sum.getKey(), Bytes.NONE).sent(),
                    (double) sum.getValue() / recent.size()));
  }

  private Bytes readWorld() {
    return new Bytes(world.counters().bytesSent(), world.counters().bytesReceived());
  }

  private Map<Connection, Bytes> readLinks() {
    Map<Connection, Bytes> totals = new HashMap<>();
    for (Connection link : engine.probe.links()) {
      LinkReading reading = LinkReading.of(link);
      totals.put(link, new Bytes(reading.bytesSent(), reading.bytesReceived()));
    }
    return totals;
  }

  private static long perSecond(long bytes, double millis) {
    return Math.round(bytes * 1000.0 / millis);
  }

  private static <T> void keep(Deque<T> kept, T newest, int most) {
    kept.add(newest);
    if (kept.size() > most) {
      kept.remove();
    }
  }
}
