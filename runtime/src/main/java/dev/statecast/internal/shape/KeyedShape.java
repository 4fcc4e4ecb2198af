package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What sets and maps share. */
abstract class KeyedShape<T, K, V> extends CollectionShape<T, K, MapValue> {
  final @Nullable ValueShape<V> value;

  KeyedShape(Class<?> declared, Supplier<T> factory, Shape<K> key, @Nullable Shape<V> value) {
    super(declared, factory, ValueShape.of(key));
    this.value = value == null ? null : ValueShape.of(value);
  }

  abstract int size(T collection);

  abstract void forEach(T collection, KeyCopier<T, K, V> copier);

  abstract void clear(T collection);

  abstract void put(T collection, @Nullable K javaKey, MapEntry entry, Context context);

  @Override
  final void copy(T collection, MapValue stored, Context context) {
    checkSize(size(collection), context);
    copier(stored, context).copy(collection);
  }

  @Override
  final T build(MapValue stored, @Nullable T reuse, Context context) {
    checkComplete(stored.isComplete());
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
    if (refill) {
      AbsentKeys.leaveOutUnusable(collection, entries, context);
      stored.stepsToFill = KeyCollisions.stepsToFill(collection, entries, context);
      if (value != null) {
        AbsentKeys.leaveOutAmbiguous(collection, entries, context);
      }
      clear(collection);
    }
    context.steps += stored.stepsToFill;
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      if (!entry.isLeftOut) {
        put(collection, builtKey(entry), entry, context);
      }
    }
    stored.keysChanged = false;
    return collection;
  }

  @Override
  final T empty(T target, Field field, Context context) {
    clear(target);
    return target;
  }

  @SuppressWarnings("unchecked") // The entry keeps the value that this method built.
  final @Nullable V restoreValue(MapEntry entry, Context context) {
    Field field = Objects.requireNonNull(entry.value());
    V javaValue =
        Objects.requireNonNull(value)
            .restore(entry, 0, field, (V) entry.builtValue, false, context);
    entry.builtValue = javaValue;
    return javaValue;
  }

  /** Returns whether the key is a new object, which the collection may not take for the old. */
  private boolean restoreKey(MapEntry entry, Context context) {
    K old = builtKey(entry);
    int nullsBefore = context.nullReferences;
    entry.builtKey = key.restore(entry, 0, entry.key(), old, false, context);
    entry.keyHoldsNull = context.nullReferences != nullsBefore;
    return entry.builtKey != old;
  }

  @SuppressWarnings("unchecked") // The entry keeps the key that this shape built.
  private @Nullable K builtKey(MapEntry entry) {
    return (K) entry.builtKey;
  }

  @SuppressWarnings("unchecked") // A stored map is copied into by one shape only.
  private KeyCopier<T, K, V> copier(MapValue stored, Context context) {
    KeyCopier<T, K, V> copier = (KeyCopier<T, K, V>) stored.copier;
    if (copier == null || copier.context != context) {
      copier = new KeyCopier<>(this, stored, context);
      stored.copier = copier;
    }
    return copier;
  }
}
