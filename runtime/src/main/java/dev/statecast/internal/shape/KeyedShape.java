package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map, or a set: the keys of a map with no values. */
@SuppressWarnings(
    "unchecked") // T is a Set<K> or a Map<K, V>, and only this shape fills its entries.
public final class KeyedShape<T, K, V> extends CollectionShape<T, K, MapValue> {
  /** Null for a set. */
  final @Nullable ValueShape<V> value;

  public KeyedShape(
      Class<?> declared, Supplier<T> factory, Shape<K> key, @Nullable Shape<V> value) {
    super(declared, factory, ValueShape.of(key));
    this.value = value == null ? null : ValueShape.of(value);
  }

  void forEach(T collection, KeyCopier<T, K, V> copier) {
    if (value == null) {
      ((Set<K>) collection).forEach(copier);
    } else {
      ((Map<K, V>) collection).forEach(copier);
    }
  }

  @Override
  void copy(T collection, MapValue stored, Context context) {
    checkSize(size(collection), context);
    KeyCopier<T, K, V> copier = (KeyCopier<T, K, V>) stored.copier;
    if (copier == null || copier.context != context) {
      copier = new KeyCopier<>(this, stored, context);
      stored.copier = copier;
    }
    copier.copy(collection);
  }

  @Override
  T build(MapValue stored, @Nullable T reuse, Context context) {
    T collection = orNew(reuse);
    List<MapEntry> entries = stored.entries();
    if (collection != stored.built) {
      entries.forEach(MapEntry::forgetBuilt);
    }
    boolean refill =
        stored.keysChanged
            || context.rebuilds
            || context.omitsAbsent
            || collection != stored.built
            || size(collection) != entries.size();
    for (int i = 0; i < entries.size(); i++) {
      refill |= restoreKey(entries.get(i), context);
    }
    boolean isSorted = refill && CollectionClasses.orderOf(collection) != null;
    for (int i = 0; isSorted && i < entries.size(); i++) {
      checkSortable(collection, entries.get(i).builtKey);
    }
    if (refill) {
      AbsentActors.leaveOutUnusableKeys(collection, entries, context);
      stored.stepsToFill = KeyCollisions.stepsToFill(collection, entries, context);
      if (value != null) {
        AbsentActors.leaveOutAmbiguousKeys(collection, entries, context);
      }
      clear(collection);
    }
    context.steps += stored.stepsToFill;
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      if (!entry.isLeftOut) {
        put(collection, entry, context);
      }
    }
    if (refill && size(collection) < entries.size()) {
      reportTies(collection, entries, isSorted, context);
    }
    stored.keysChanged = false;
    return collection;
  }

  @Override
  void refillParts(MapValue stored, Context context) {
    for (MapEntry entry : stored.entries()) {
      Field field = entry.value();
      if (value != null && field != null) {
        value.restore(entry, 0, field, null, false, context);
      }
    }
  }

  @Override
  T empty(T target, Field field, Context context) {
    clear(target);
    return target;
  }

  /** Equality may depend on fields that this world is not sent, and two ids may be one asset's. */
  private void reportTies(T collection, List<MapEntry> entries, boolean isSorted, Context context) {
    long expected =
        entries.stream()
            .filter(entry -> !entry.isLeftOut && (value == null || entry.builtValue != null))
            .count();
    if (size(collection) < expected) {
      context.onWarning.accept(
          entries.get(0).layout.name
              + (isSorted
                  ? " lacks keys that its order takes for equal here; replicate every field that the order reads"
                  : " lacks keys that are equal here, as two ids of one asset are"));
    }
  }

  private int size(T collection) {
    return value == null ? ((Set<K>) collection).size() : ((Map<K, V>) collection).size();
  }

  private void clear(T collection) {
    if (value == null) {
      ((Set<K>) collection).clear();
    } else {
      ((Map<K, V>) collection).clear();
    }
  }

  private void put(T collection, MapEntry entry, Context context) {
    if (value == null) {
      ((Set<K>) collection).add((K) entry.builtKey);
      return;
    }
    Map<K, V> map = (Map<K, V>) collection;
    int nullsBefore = context.nullReferences;
    Field field = Objects.requireNonNull(entry.value());
    V built = value.restore(entry, 0, field, (V) entry.builtValue, false, context);
    entry.builtValue = built;
    // These cannot hold the null of a reference whose target is out of sight.
    if ((built == null && (map instanceof ConcurrentMap || map instanceof Hashtable))
        || AbsentActors.omits(built, nullsBefore, context)) {
      map.remove(entry.builtKey);
    } else {
      map.put((K) entry.builtKey, built);
    }
  }

  /** Returns whether the key is a new object, which the collection may not take for the old. */
  private boolean restoreKey(MapEntry entry, Context context) {
    K old = (K) entry.builtKey;
    int nullsBefore = context.nullReferences;
    entry.builtKey = key.restore(entry, 0, entry.key(), old, false, context);
    entry.keyHoldsNull = context.nullReferences != nullsBefore;
    return entry.builtKey != old;
  }
}
