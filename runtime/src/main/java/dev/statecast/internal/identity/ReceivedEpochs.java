package dev.statecast.internal.identity;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Which migrations a server has received: the last epoch from each incarnation of each giver. */
final class ReceivedEpochs {
  private static final int MAX_INCARNATIONS = 1024;

  private final Map<Long, Long> epochs = new LinkedHashMap<>();

  static ReceivedEpochs read(WireReader in) {
    ReceivedEpochs received = new ReceivedEpochs();
    for (int left = in.varint(); left > 0; left--) {
      received.add(in.fixed64(), in.varint64());
    }
    return received;
  }

  void write(WireWriter out) {
    out.varint(epochs.size());
    epochs.forEach(
        (incarnation, epoch) -> {
          out.fixed64(incarnation);
          out.varint64(epoch);
        });
  }

  void add(long giverIncarnation, long epoch) {
    Long known = epochs.remove(giverIncarnation);
    epochs.put(giverIncarnation, known == null ? epoch : Math.max(known, epoch));
    if (epochs.size() > MAX_INCARNATIONS) {
      epochs.remove(epochs.keySet().iterator().next());
    }
  }

  void addAll(ReceivedEpochs other) {
    other.epochs.forEach(this::add);
  }

  boolean include(MigrationBackup backup) {
    return epochs.getOrDefault(backup.giverIncarnation(), 0L) >= backup.epoch();
  }
}
