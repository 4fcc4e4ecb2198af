package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.spi.Shape;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What sets and maps share. An entry whose key is an actor that is not here is left out. */
abstract class KeyedShape<T, K, V> extends CompositeShape<T, MapValue> {
  private final Supplier<T> factory;
  private final ValueShape<K> key;
  private final @Nullable ValueShape<V> value;

  KeyedShape(Supplier<T> factory, Shape<K> key, @Nullable Shape<V> value) {
    this.factory = factory;
    this.key = ValueShape.of(key);
    this.value = value == null ? null : ValueShape.of(value);
  }

  abstract int size(T collection);

  abstract void forEach(T collection, Copier copier);

  abstract void clear(T collection);

  abstract void put(T collection, @Nullable K javaKey, MapEntry entry, Context context);

  @Override
  final void copy(T collection, MapValue stored, Context context) {
    checkSize(size(collection), context);
    Copier copier = copier(stored, context);
    boolean keepOrder = copier.keepsOrder(collection);
    stored.begin();
    try {
      forEach(collection, copier);
    } catch (RuntimeException e) {
      stored.keepUnmet();
      throw e;
    } finally {
      stored.endCapture(keepOrder, context);
    }
  }

  @Override
  final @Nullable T standIn(T current) {
    return CollectionClasses.emptyLike(current);
  }

  @Override
  final T build(MapValue stored, @Nullable T reuse, Context context) {
    checkComplete(stored.isComplete());
    T collection = reuse != null ? reuse : factory.get();
    List<MapEntry> entries = stored.entries();
    if (collection != stored.built) {
      entries.forEach(MapEntry::forgetBuilt);
    }
    boolean refill =
        stored.keysChanged
            || context.rebuilds
            || collection != stored.built
            || size(collection) != entries.size();
    for (int i = 0; i < entries.size(); i++) {
      refill |= restoreKey(entries.get(i), context);
    }
    if (refill) {
      clear(collection);
    }
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      K javaKey = builtKey(entry);
      if (javaKey != null
          || !(key instanceof ReferenceShape && entry.object(0, entry.key()) != null)) {
        put(collection, javaKey, entry, context);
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
    entry.builtKey = key.restore(entry, 0, entry.key(), old, false, context);
    return entry.builtKey != old;
  }

  @SuppressWarnings("unchecked") // The entry keeps the key that this shape built.
  private @Nullable K builtKey(MapEntry entry) {
    return (K) entry.builtKey;
  }

  @SuppressWarnings("unchecked") // A stored map is copied into by one shape only.
  private Copier copier(MapValue stored, Context context) {
    Copier copier = (Copier) stored.copier;
    if (copier == null || copier.context != context) {
      copier = new Copier(stored, context);
      stored.copier = copier;
    }
    return copier;
  }

  /** Takes each entry of a Java collection. It is kept, as an iterator would be garbage. */
  final class Copier implements Consumer<K>, BiConsumer<K, V> {
    private final MapValue stored;
    private final Context context;
    private @Nullable T last;
    private boolean lastKeepsOrder;

    Copier(MapValue stored, Context context) {
      this.stored = stored;
      this.context = context;
    }

    /** Remembers the answer, since asking a wrapper makes garbage. */
    boolean keepsOrder(T collection) {
      if (collection != last) {
        lastKeepsOrder = CollectionClasses.keepsInsertionOrder(collection);
        last = collection;
      }
      return lastKeepsOrder;
    }

    @Override
    public void accept(@Nullable K javaKey) {
      accept(javaKey, null);
    }

    @Override
    public void accept(@Nullable K javaKey, @Nullable V javaValue) {
      MapEntry probe = stored.probe();
      int changesBefore = context.changes;
      int nullsBefore = context.nullReferences;
      key.capture(javaKey, probe, 0, probe.key(), context);
      context.changes = changesBefore;
      if (javaKey != null
          && key instanceof ReferenceShape
          && probe.object(0, probe.key()) == null) {
        return;
      }
      MapEntry entry = stored.put(context);
      if (entry == null && context.nullReferences != nullsBefore) {
        // Keys that differ only in actors that are gone are one key on a replica: the first stays.
        return;
      } else if (entry == null) {
        throw new IllegalArgumentException(
            "two of its keys would arrive as one, " + JsonPrinter.print(probe, 0, probe.key()));
      }
      Field field = entry.value();
      if (field != null && value != null) {
        value.capture(javaValue, entry, 0, field, context);
      }
    }
  }
}
