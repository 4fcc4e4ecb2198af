package dev.statecast.internal.shape;

import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Notices when a Java set or map must be filled again. A key that holds an actor may change its
 * hash code or its order with the actor's properties, so this records where each such key was
 * placed.
 */
public final class PlacedKeys {
  /** For the first key of a sorted collection: the key before it belongs to another. */
  private static final Comparator<Object> UNCOMPARED = Comparator.comparingInt(unused -> 0);

  private final List<Object> keys = new ArrayList<>();

  /** For each key: null if it is hashed, or else how it compares with the key before it. */
  private final List<@Nullable Comparator<Object>> orders = new ArrayList<>();

  private final IntList places = new IntList();
  private long stepsToCheck;

  public boolean isEmpty() {
    return keys.isEmpty();
  }

  /** Notes the keys of a value whose Java form has just been built. */
  public void record(Rows rows, int row, Field field, Context context) {
    keys.clear();
    orders.clear();
    places.truncate(0);
    stepsToCheck = 0;
    visit(rows, row, field, /* insideAdapter= */ false, context);
  }

  /** Whether a collection would look for any key in another place than it has put it. */
  public boolean haveMoved(Context context) {
    context.steps += stepsToCheck;
    try {
      for (int i = 0; i < keys.size(); i++) {
        if (placeOf(i) != places.get(i)) {
          return true;
        }
      }
      return false;
    } catch (RuntimeException e) {
      // Filling the collection again will run the same code, and report it.
      return true;
    }
  }

  /** Returns whether the value holds an actor. */
  private boolean visit(Rows rows, int row, Field field, boolean insideAdapter, Context context) {
    Object stored = field.words == 0 ? rows.object(row, field) : null;
    boolean isAdapted = insideAdapter || AdaptedShape.isAdapted(rows, row, field);
    context.steps++;
    if (stored instanceof Handle handle) {
      Object actor = context.handles.resolve(handle);
      if (actor != null && isAdapted) {
        // The adapter may have put it into a set of another library's.
        addHashed(actor, 1);
      }
      return actor != null;
    } else if (stored instanceof MapValue map) {
      return visit(map, isAdapted, context);
    } else if (stored instanceof Rows parts && parts.layout.objectsPerRow > 0) {
      return visit(parts, isAdapted, context);
    }
    return false;
  }

  private boolean visit(Rows parts, boolean isAdapted, Context context) {
    boolean holdsActor = false;
    for (int row = 0; row < parts.size(); row++) {
      for (Field field : parts.layout.fields) {
        holdsActor |= visit(parts, row, field, isAdapted, context);
      }
    }
    Comparator<Object> order = CollectionClasses.orderOf(parts.built);
    if (holdsActor && order != null && parts.built instanceof Collection<?> queue) {
      addOrdered(new ArrayList<>(queue), order);
    }
    return holdsActor;
  }

  private boolean visit(MapValue map, boolean isAdapted, Context context) {
    Comparator<Object> order = CollectionClasses.orderOf(map.built);
    boolean isHashed = order == null && !(map.built instanceof IdentityHashMap);
    boolean inKeys = false;
    boolean inValues = false;
    List<MapEntry> entries = map.entries();
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      long stepsBefore = context.steps;
      if (entry.isLeftOut) {
        continue;
      } else if (visit(entry, 0, entry.key(), /* insideAdapter= */ false, context)) {
        inKeys = true;
        if (isHashed && entry.builtKey != null) {
          addHashed(entry.builtKey, context.steps - stepsBefore);
        }
      }
      Field value = entry.value();
      inValues |= value != null && visit(entry, 0, value, isAdapted, context);
    }
    if (inKeys && order != null) {
      List<Object> sorted = new ArrayList<>();
      for (MapEntry entry : entries) {
        if (!entry.isLeftOut && entry.builtKey != null) {
          sorted.add(entry.builtKey);
        }
      }
      addOrdered(sorted, order);
      stepsToCheck += map.stepsToFill;
    }
    return inKeys || inValues;
  }

  private void addHashed(Object key, long steps) {
    if (key.hashCode() != System.identityHashCode(key)) {
      add(key, null);
      stepsToCheck += steps;
    }
  }

  private void addOrdered(List<Object> all, Comparator<Object> order) {
    all.sort(order);
    for (int i = 0; i < all.size(); i++) {
      add(all.get(i), i == 0 ? UNCOMPARED : order);
    }
    stepsToCheck += all.size();
  }

  private void add(Object key, @Nullable Comparator<Object> order) {
    keys.add(key);
    orders.add(order);
    places.add(placeOf(keys.size() - 1));
  }

  private int placeOf(int index) {
    Object key = keys.get(index);
    Comparator<Object> order = orders.get(index);
    return order == null
        ? Objects.hashCode(key)
        : Integer.signum(order.compare(keys.get(Math.max(0, index - 1)), key));
  }
}
