package dev.statecast.internal.save;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The properties of one actor that a save lacks, since reading them failed.
 *
 * @param netId the actor's, by which the next save knows the same failure
 * @param places each property's place among those that the actor's class has in the save
 */
record Gaps(int netId, BitSet places) {
  static final Gaps NONE = new Gaps(0, new BitSet());

  /** One missing value. */
  record Gap(int netId, String path) {}

  static Gaps read(WireReader in, int propertyCount) {
    Gaps gaps = new Gaps(in.varint(), BitSet.valueOf(in.bytes(propertyCount)));
    if (gaps.places.length() > propertyCount) {
      throw new MalformedException("it lacks a property that its class does not have");
    }
    return gaps;
  }

  void write(WireWriter out) {
    out.varint(netId);
    out.bytes(places.toByteArray());
  }

  boolean has(int place) {
    return netId != 0 && places.get(place);
  }

  List<Gap> list(SavedSchema.SavedClass saved) {
    List<Gap> all = new ArrayList<>();
    places.stream().forEach(place -> all.add(new Gap(netId, saved.fields().get(place).path)));
    return all;
  }
}
