package dev.statecast.internal.receive;

import dev.statecast.internal.asset.UnknownAssetException;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.value.Field;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers what an unknown asset has kept from a replica, so that it gets that once it can. */
final class MissingAssets {
  private MissingAssets() {}

  /** {@code field} is null if it is the replica's object that could not be made. */
  static void note(ActorRecord record, @Nullable Field field, Throwable thrown) {
    Replica replica = record.replica;
    if (replica != null && thrown instanceof UnknownAssetException) {
      if (replica.lacksAssetsIn == null) {
        replica.lacksAssetsIn = new HashSet<>();
      }
      if (field != null) {
        replica.lacksAssetsIn.add(field);
      }
    }
  }

  /** Has each such replica made or written when changes are next applied. */
  static void retry(Actors actors, List<ActorRecord> arriving) {
    for (ClassTable table : actors.tables) {
      for (int row = 0; row < table.size(); row++) {
        ActorRecord record = table.record(row);
        Replica replica = record.replica;
        if (replica != null && replica.lacksAssetsIn != null && record.isPresent()) {
          replica.retried = replica.lacksAssetsIn;
          replica.lacksAssetsIn = null;
          actors.queue(record, replica);
          if (record.actor == null) {
            record.stage = ActorRecord.Stage.NEW;
            replica.appliedStamp = 0;
            arriving.add(record);
          }
        }
      }
    }
  }
}
