package dev.statecast.internal.identity;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a save of a cluster's server says of the actors that have come and gone. */
public final class SavedMigrations {
  /** For each server whose actors the save holds. */
  final Map<Integer, ReceivedEpochs> received = new TreeMap<>();

  final List<MigrationBackup> backups = new ArrayList<>();

  /** Throws {@link MalformedException} if these are not the bytes of {@link #toBytes}. */
  public static SavedMigrations read(byte[] bytes) {
    SavedMigrations read = new SavedMigrations();
    if (bytes.length == 0) {
      return read;
    }
    WireReader in = WireReader.of(bytes);
    for (int left = in.varint(); left > 0; left--) {
      read.received.put(in.varint(), ReceivedEpochs.read(in));
      ServerSet.checkCount(read.received.size(), "it is of");
    }
    List<String> descriptions = new ArrayList<>();
    for (int left = in.varint(); left > 0; left--) {
      descriptions.add(in.string(Integer.MAX_VALUE));
    }
    while (in.hasMore()) {
      read.backups.add(MigrationBackup.read(in, descriptions));
    }
    return read;
  }

  /** Empty for a world that has never been in a cluster, nor loaded a save of one. */
  public byte[] toBytes() {
    if (received.isEmpty() && backups.isEmpty()) {
      return new byte[0];
    }
    WireWriter out = new WireWriter();
    out.varint(received.size());
    for (Map.Entry<Integer, ReceivedEpochs> each : received.entrySet()) {
      out.varint(each.getKey());
      each.getValue().write(out);
    }
    Map<String, Integer> indexes = new LinkedHashMap<>();
    backups.forEach(each -> indexes.putIfAbsent(each.snapshot().description(), indexes.size()));
    out.varint(indexes.size());
    indexes.keySet().forEach(out::string);
    backups.forEach(
        each -> each.write(out, indexes.getOrDefault(each.snapshot().description(), 0)));
    return out.toByteArray();
  }
}
