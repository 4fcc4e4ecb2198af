package dev.statecast.internal.world;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What a save of a cluster's server says of the actors that have come and gone. */
public final class Handovers {
  /** For each server whose actors the save holds. */
  final Map<Integer, Receipts> receipts = new TreeMap<>();

  final List<Departure> departures = new ArrayList<>();

  /** Throws {@link MalformedException} if these are not the bytes of {@link #toBytes}. */
  public static Handovers read(byte[] bytes) {
    Handovers read = new Handovers();
    if (bytes.length == 0) {
      return read;
    }
    WireReader in = Note.read(bytes);
    for (int left = in.varint(); left > 0; left--) {
      read.receipts.put(in.varint(), Receipts.read(in));
      if (read.receipts.size() > Atlas.MAX_SERVERS) {
        throw new MalformedException("it is of more than " + Atlas.MAX_SERVERS + " servers");
      }
    }
    List<String> descriptions = new ArrayList<>();
    for (int left = in.varint(); left > 0; left--) {
      descriptions.add(in.string(Integer.MAX_VALUE));
    }
    while (in.hasMore()) {
      read.departures.add(Departure.read(in, descriptions));
    }
    return read;
  }

  /** Empty for a world that has never had to do with a cluster. */
  public byte[] toBytes() {
    if (receipts.isEmpty() && departures.isEmpty()) {
      return new byte[0];
    }
    WireWriter out = new WireWriter();
    out.varint(receipts.size());
    receipts.forEach(
        (server, taken) -> {
          out.varint(server);
          taken.write(out);
        });
    Map<String, Integer> descriptions = new LinkedHashMap<>();
    departures.forEach(
        each -> descriptions.putIfAbsent(each.snapshot().description(), descriptions.size()));
    out.varint(descriptions.size());
    descriptions.keySet().forEach(out::string);
    for (Departure each : departures) {
      each.write(out, Objects.requireNonNull(descriptions.get(each.snapshot().description())));
    }
    return out.toByteArray();
  }
}
