package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.history.Originals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The structs and collections that stand in several places of the state. A step that changes one
 * changes them all, so a snapshot must give them one object too. Places are numbered as they are
 * walked.
 */
final class SharedValues {
  /** A stored value, within a property of a row. */
  private record Spot(Rows rows, int row, Field field, Runnable rewrite) {
    @Nullable Object original() {
      return RowCursor.original(rows, row, field);
    }
  }

  /** Writes one property of a snapshot's actor again. */
  interface Rewriter {
    void rewrite(int layer, int row, Field property);
  }

  /** For each place that repeats an object, the first that has it. */
  private final Map<Integer, Integer> firstPlaces = new HashMap<>();

  private int place;

  private SharedValues() {}

  /** Writes pairs of places to the end of a snapshot. */
  static void write(List<Rows> layers, WireWriter out) {
    IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
    int[] place = {0};
    for (Rows layer : layers) {
      Originals.walkRows(
          layer,
          (rows, row, field) -> {
            int here = place[0]++;
            Object original = RowCursor.original(rows, row, field);
            Integer first = original == null ? null : seen.putIfAbsent(original, here);
            if (first != null) {
              out.varint(here);
              out.varint(first);
            }
            return first == null;
          });
    }
  }

  static SharedValues read(WireReader in) {
    SharedValues shared = new SharedValues();
    while (in.hasMore()) {
      shared.firstPlaces.put(in.varint(), in.varint());
    }
    return shared;
  }

  /** Once every value has been built, gives the places of each group one object. */
  void join(List<Rows> layers, Rewriter rewriter) {
    Map<Integer, List<Spot>> groups = new TreeMap<>();
    firstPlaces.values().forEach(first -> groups.put(first, new ArrayList<>()));
    for (int i = 0; i < layers.size() && !groups.isEmpty(); i++) {
      for (int row = 0; row < layers.get(i).size(); row++) {
        for (Field property : layers.get(i).layout.fields) {
          int layer = i;
          int ofActor = row;
          collect(
              layers.get(i),
              row,
              property,
              () -> rewriter.rewrite(layer, ofActor, property),
              groups);
        }
      }
    }
    // A final field keeps the object that its constructor has made, so the second round takes that.
    for (int round = 0; round < 2; round++) {
      Set<Runnable> rewrites = new LinkedHashSet<>();
      for (List<Spot> group : groups.values()) {
        Object one = round == 0 ? originalOfFirst(group) : oddOneOut(group);
        for (Spot spot : group) {
          if (one != null && spot.original() != one) {
            RowCursor.setOriginal(spot.rows, spot.row, spot.field, one);
            rewrites.add(spot.rewrite);
          }
        }
      }
      rewrites.forEach(Runnable::run);
    }
  }

  private static @Nullable Object originalOfFirst(List<Spot> group) {
    Spot first = group.isEmpty() ? null : group.get(0);
    if (first == null || first.original() != null) {
      return first == null ? null : first.original();
    }
    // Nothing notes the array that was built from stored bytes.
    return first.rows.object(first.row, first.field) instanceof byte[] bytes ? bytes.clone() : null;
  }

  private static @Nullable Object oddOneOut(List<Spot> group) {
    Object first = originalOfFirst(group);
    return group.stream()
        .map(Spot::original)
        .filter(each -> each != null && each != first)
        .findFirst()
        .orElse(null);
  }

  private void collect(
      Rows layer, int ofActor, Field property, Runnable rewrite, Map<Integer, List<Spot>> groups) {
    Originals.walk(
        layer,
        ofActor,
        property,
        (rows, row, field) -> {
          int here = place++;
          List<Spot> group = groups.get(firstPlaces.getOrDefault(here, here));
          if (group != null) {
            group.add(new Spot(rows, row, field, rewrite));
          }
          return !firstPlaces.containsKey(here);
        });
  }
}
