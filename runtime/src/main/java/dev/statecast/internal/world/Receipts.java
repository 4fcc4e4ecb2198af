package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Which handovers a server's actors include: the last epoch from each life of each giver. */
final class Receipts {
  private static final int MAX_LIVES = 1024;

  private final Map<Long, Long> epochsByLife = new LinkedHashMap<>();

  static Receipts read(WireReader in) {
    Receipts receipts = new Receipts();
    for (int left = in.varint(); left > 0; left--) {
      receipts.add(in.fixed64(), in.varint64());
    }
    return receipts;
  }

  void write(WireWriter out) {
    out.varint(epochsByLife.size());
    epochsByLife.forEach(
        (life, epoch) -> {
          out.fixed64(life);
          out.varint64(epoch);
        });
  }

  void add(long giverLife, long epoch) {
    Long known = epochsByLife.remove(giverLife);
    epochsByLife.put(giverLife, known == null ? epoch : Math.max(known, epoch));
    if (epochsByLife.size() > MAX_LIVES) {
      epochsByLife.remove(epochsByLife.keySet().iterator().next());
    }
  }

  void addAll(Receipts other) {
    other.epochsByLife.forEach(this::add);
  }

  boolean include(Departure departure) {
    return epochsByLife.getOrDefault(departure.giverLife(), 0L) >= departure.epoch();
  }
}
