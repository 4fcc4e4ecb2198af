package dev.statecast.internal.identity;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Which handovers a server's actors include: the last epoch from each life of each giver. */
final class ReceivedEpochs {
  private static final int MAX_INCARNATIONS = 1024;

  private final Map<Long, Long> epochsByIncarnation = new LinkedHashMap<>();

  static ReceivedEpochs read(WireReader in) {
    ReceivedEpochs received = new ReceivedEpochs();
    for (int left = in.varint(); left > 0; left--) {
      received.add(in.fixed64(), in.varint64());
    }
    return received;
  }

  void write(WireWriter out) {
    out.varint(epochsByIncarnation.size());
    epochsByIncarnation.forEach(
        (incarnation, epoch) -> {
          out.fixed64(incarnation);
          out.varint64(epoch);
        });
  }

  void add(long giverIncarnation, long epoch) {
    Long known = epochsByIncarnation.remove(giverIncarnation);
    epochsByIncarnation.put(giverIncarnation, known == null ? epoch : Math.max(known, epoch));
    if (epochsByIncarnation.size() > MAX_INCARNATIONS) {
      epochsByIncarnation.remove(epochsByIncarnation.keySet().iterator().next());
    }
  }

  void addAll(ReceivedEpochs other) {
    other.epochsByIncarnation.forEach(this::add);
  }

  boolean include(MigrationBackup backup) {
    return epochsByIncarnation.getOrDefault(backup.giverIncarnation(), 0L) >= backup.epoch();
  }
}
