package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.wire.Utf8;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies each entry of a Java set or map into a stored one. It is kept, as an iterator would be
 * garbage.
 *
 * <p>A key loses an actor that is not in the world, and may then equal another. A set holds the two
 * once. A map leaves out those that have lost an actor, since no value would be right for both.
 */
final class KeyCopier<T, K, V> implements Consumer<K>, BiConsumer<K, V> {
  final Context context;

  private final KeyedShape<T, K, V> shape;
  private final MapValue stored;
  private @Nullable T last;
  private CollectionClasses.KeyOrder lastOrder = CollectionClasses.KeyOrder.NONE;

  /** Every key of the map; those that occur twice are marked as left out. Null while none does. */
  private @Nullable MapValue allKeys;

  private boolean isCounting;
  private boolean hasEqualKeys;

  KeyCopier(KeyedShape<T, K, V> shape, MapValue stored, Context context) {
    this.shape = shape;
    this.stored = stored;
    this.context = context;
  }

  void copy(T collection) {
    boolean hadNoOrder = last != null && lastOrder == CollectionClasses.KeyOrder.NONE;
    // Remembered, since asking an unmodifiable view for its order makes garbage.
    if (collection != last) {
      lastOrder = CollectionClasses.keyOrderOf(collection);
      last = collection;
    }
    if (allKeys != null) {
      count(collection, allKeys);
    }
    hasEqualKeys = false;
    stored.begin();
    shape.forEach(collection, this);
    if (hasEqualKeys) {
      stored.abandonPass(context);
      allKeys = stored.emptyLike(context);
      count(collection, allKeys);
      stored.begin();
      shape.forEach(collection, this);
    }
    stored.isSorted = lastOrder == CollectionClasses.KeyOrder.SORTED;
    if (stored.isSorted && hadNoOrder) {
      stored.placeAll(context);
    }
    stored.endCapture(lastOrder == CollectionClasses.KeyOrder.INSERTION, context);
  }

  @Override
  public void accept(@Nullable K javaKey) {
    accept(javaKey, null);
  }

  @Override
  public void accept(@Nullable K javaKey, @Nullable V javaValue) {
    if (isCounting && allKeys != null) {
      countKey(javaKey, allKeys);
      return;
    }
    MapEntry probe = stored.expectingProbe();
    int nullsBefore = context.nullReferences;
    int lostBefore = context.lostReferences;
    captureKey(javaKey, probe);
    if (context.lostReferences != lostBefore && isLeftOut(probe)) {
      return;
    }
    MapEntry entry = stored.put(context);
    Field field = probe.value();
    if (entry != null) {
      if (field != null && shape.value != null) {
        shape.value.capturePart(javaValue, entry, 0, field, context);
      }
    } else if (context.nullReferences == nullsBefore || allKeys != null) {
      refuseDuplicate(probe);
    } else {
      hasEqualKeys |= field != null;
    }
  }

  /** Two players' texts may differ only in a cut emoji, which is no mistake. The first stays. */
  private static void refuseDuplicate(MapEntry probe) {
    String key = JsonPrinter.print(probe, 0, probe.key());
    if (key.indexOf(Utf8.REPLACEMENT) < 0) {
      throw new IllegalArgumentException("two of its keys would arrive as one, " + key);
    }
  }

  private boolean isLeftOut(MapEntry probe) {
    MapEntry counted = allKeys == null ? null : allKeys.find(probe);
    return probe.object(0, probe.key()) == null || (counted != null && counted.isLeftOut);
  }

  private void count(T collection, MapValue keys) {
    int changesBefore = context.changes;
    boolean logs = context.undo.isOn;
    context.undo.isOn = false;
    isCounting = true;
    hasEqualKeys = false;
    try {
      keys.begin();
      shape.forEach(collection, this);
      keys.endCapture(false, context);
    } finally {
      isCounting = false;
      context.undo.isOn = logs;
      context.changes = changesBefore;
    }
    allKeys = hasEqualKeys ? keys : null;
  }

  private void countKey(@Nullable K javaKey, MapValue keys) {
    MapEntry probe = keys.probe();
    captureKey(javaKey, probe);
    MapEntry first = keys.put(context);
    MapEntry entry = first != null ? first : keys.find(probe);
    if (entry != null) {
      entry.isLeftOut = first == null;
      hasEqualKeys |= first == null;
    }
  }

  /** Filling the probe changes nothing that is stored. */
  private void captureKey(@Nullable K javaKey, MapEntry probe) {
    int changesBefore = context.changes;
    boolean logs = context.undo.isOn;
    context.undo.isOn = false;
    shape.key.capturePart(javaKey, probe, 0, probe.key(), context);
    context.undo.isOn = logs;
    context.changes = changesBefore;
  }
}
