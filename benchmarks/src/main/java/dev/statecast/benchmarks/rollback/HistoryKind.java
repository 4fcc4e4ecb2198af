package dev.statecast.benchmarks.rollback;

import dev.statecast.benchmarks.workload.Character;
import java.util.List;

/** The contenders. */
enum HistoryKind {
  KRYO("Kryo"),
  FORY("Fory"),
  /** A snapshot that is never sent need not be small. */
  FORY_FIXED("Fory, fixed-width numbers"),
  STATECAST("Statecast");

  final String label;

  HistoryKind(String label) {
    this.label = label;
  }

  History of(List<Character> crowd) {
    return switch (this) {
      case KRYO -> new SnapshotRing(new KryoSlots(crowd));
      case FORY -> new SnapshotRing(new ForySlots(crowd, /* compressesNumbers= */ true));
      case FORY_FIXED -> new SnapshotRing(new ForySlots(crowd, /* compressesNumbers= */ false));
      case STATECAST -> new StatecastHistory(crowd);
    };
  }
}
