package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.Counters;
import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.state.ChannelState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures a world second by second. It exists only while a page is open. */
final class Meter {
  private static final int SECONDS_KEPT = 60;

  /** Sent and received. */
  record Bytes(long sent, long received) {
    static final Bytes NONE = new Bytes(0, 0);

    static Bytes of(Counters counters) {
      return new Bytes(counters.bytesSent(), counters.bytesReceived());
    }

    Bytes since(Bytes before) {
      return new Bytes(sent - before.sent, received - before.received);
    }
  }

  final Ledger ledger;
  final Phases phases;
  private final World world;
  private final Engine engine;
  private final Deque<Second> seconds = new ArrayDeque<>();
  private double startMillis;
  private double lastMillis = 1000;
  private Bytes total;
  private Map<Connection, Bytes> totals = new HashMap<>();
  private final Map<Connection, Bytes> lastByConnection = new HashMap<>();
  private Map<ChannelState, Long> byChannel = new HashMap<>();
  private Map<ChannelState, Long> lastByChannel = Map.of();

  Meter(World world, double nowMillis) {
    this.world = world;
    engine = Internals.engine(world);
    ledger = new Ledger(engine);
    phases = new Phases(world.counters());
    startMillis = nowMillis;
    total = Bytes.of(world.counters());
    world.connections().forEach(connection -> totals.put(connection, Bytes.of(connection)));
  }

  void updateWritten(Probe.Update update, int bytes) {
    long start = System.nanoTime();
    ledger.chargeUpdate(update, bytes);
    byChannel.merge(update.channel(), (long) bytes, Long::sum);
    phases.spentInSend(System.nanoTime() - start);
  }

  void tickEnded(double nowMillis) {
    if (phases.endsTick() && nowMillis - startMillis >= 1000) {
      lastMillis = nowMillis - startMillis;
      startMillis = nowMillis;
      endSecond();
    }
  }

  List<Second> secondsAfter(long number) {
    return seconds.stream().filter(second -> second.number() > number).toList();
  }

  /** In the last whole second. */
  Bytes perSecond(Connection connection) {
    Bytes last = lastByConnection.getOrDefault(connection, Bytes.NONE);
    return new Bytes(perSecond(last.sent), perSecond(last.received));
  }

  /** In the last whole second. */
  long sentPerSecond(ChannelState channel) {
    return perSecond(lastByChannel.getOrDefault(channel, 0L));
  }

  private long perSecond(long bytes) {
    return Math.round(bytes * 1000.0 / lastMillis);
  }

  private void endSecond() {
    Bytes before = total;
    total = Bytes.of(world.counters());
    Bytes spent = total.since(before);
    lastByChannel = byChannel;
    byChannel = new HashMap<>();
    long ticks = world.counters().ticks();
    Phases.Totals times = phases.take();
    seconds.add(
        new Second(
            ticks,
            ticks - times.ticks(),
            lastMillis,
            spent.sent,
            spent.received,
            times,
            ledger.take(),
            takeTraffic()));
    if (seconds.size() > SECONDS_KEPT) {
      seconds.remove();
    }
  }

  private List<Second.Traffic> takeTraffic() {
    Map<Connection, Bytes> before = totals;
    totals = new HashMap<>();
    lastByConnection.clear();
    for (Connection connection : world.connections()) {
      Bytes now = Bytes.of(connection);
      totals.put(connection, now);
      lastByConnection.put(connection, now.since(before.getOrDefault(connection, Bytes.NONE)));
    }
    List<Second.Traffic> traffic = new ArrayList<>();
    Names names = new Names(engine);
    Comparator<Map.Entry<Connection, Bytes>> busiest =
        Comparator.comparingLong(each -> -each.getValue().sent);
    for (var each : Listing.first(lastByConnection.entrySet(), busiest)) {
      Connection connection = each.getKey();
      Bytes spent = each.getValue();
      traffic.add(
          new Second.Traffic(connection.id(), names.of(connection), spent.sent, spent.received));
    }
    return traffic;
  }
}
