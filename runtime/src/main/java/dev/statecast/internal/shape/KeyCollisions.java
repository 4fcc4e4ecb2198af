package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * A Java set or map compares a key with every other that has its hash code, and a peer chooses the
 * keys. This counts those comparisons before they are made, and refuses too many.
 */
final class KeyCollisions {
  /** Scanning an array is about this much faster than searching a hash bucket. */
  private static final int ARRAY_SPEEDUP = 4;

  private static final int CHARS_PER_STEP = 64;
  private static final int FIRST_HASHTABLE_CAPACITY = 11;

  private KeyCollisions() {}

  /**
   * How many {@link Context#steps} it takes to put every key into the collection.
   *
   * @throws IllegalArgumentException if more keys collide than the context allows
   */
  static long stepsToFill(Object collection, List<MapEntry> entries, Context context) {
    long steps = 0;
    boolean ordersItself = true;
    for (int i = 0; i < entries.size(); i++) {
      steps += keySteps(entries.get(i), true);
      ordersItself &= isComparable(entries.get(i).builtKey);
    }
    int limit = context.maxCollidingKeys;
    if (entries.size() < 2 || limit == Integer.MAX_VALUE) {
      return steps;
    } else if (collection instanceof CopyOnWriteArraySet) {
      long most = (long) ARRAY_SPEEDUP * limit;
      for (MapEntry entry : entries) {
        if (isCrowded(entry, entries.size(), most)) {
          String why = "a CopyOnWriteArraySet compares each element with all others";
          throw new IllegalArgumentException(
              why + ", and its " + entries.size() + " are past the limit of " + most);
        }
      }
      return steps + steps * entries.size() / (2 * ARRAY_SPEEDUP);
    } else if (collection instanceof Hashtable) {
      return steps + inHashtable(entries, limit);
    } else if (ordersItself
        || collection instanceof IdentityHashMap
        || CollectionClasses.orderOf(collection) != null) {
      return steps;
    }
    return steps + inBuckets(entries, 0, limit);
  }

  /**
   * A Hashtable builds no trees, so keys with different hash codes collide too. It does not tell
   * its capacity, so each that it grows through is tried, until the buckets are too many to matter.
   */
  private static long inHashtable(List<MapEntry> entries, int limit) {
    long worst = inBuckets(entries, 0, limit);
    for (long capacity = FIRST_HASHTABLE_CAPACITY;
        entries.size() > limit && capacity < 4L * Integer.MAX_VALUE / limit;
        capacity = 2 * capacity + 1) {
      List<MapEntry> held = entries.subList(0, (int) Math.min(entries.size(), capacity));
      worst = Math.max(worst, inBuckets(held, (int) capacity, limit));
    }
    return worst;
  }

  /** The capacity is the number of buckets, or 0 for one per hash code. */
  private static long inBuckets(List<MapEntry> entries, int capacity, int limit) {
    long[] places = new long[entries.size()];
    int count = 0;
    for (int i = 0; i < entries.size(); i++) {
      if (!entries.get(i).isLeftOut) {
        int hash = Objects.hashCode(entries.get(i).builtKey);
        long bucket = capacity == 0 ? hash : (hash & Integer.MAX_VALUE) % capacity;
        places[count++] = bucket << 32 | i;
      }
    }
    Arrays.sort(places, 0, count);
    long steps = 0;
    for (int first = 0, end = 0; first < count; first = end) {
      while (end < count && places[end] >> 32 == places[first] >> 32) {
        end++;
      }
      int crowd = end - first;
      for (int i = first; i < end && crowd > 1; i++) {
        MapEntry entry = entries.get((int) places[i]);
        if (isCrowded(entry, crowd, limit)) {
          String what = "too many of its keys collide: " + crowd + " share a hash code";
          throw new IllegalArgumentException(
              what + ", and the limit is " + limit + " with those inside each key");
        }
        steps += keySteps(entry, true) * (crowd - 1) / 2;
      }
    }
    return steps;
  }

  /** Collisions inside a key, as in a set of sets, multiply with those around it. */
  private static boolean isCrowded(MapEntry entry, int crowd, long limit) {
    return (double) crowd * keySteps(entry, true) > (double) limit * keySteps(entry, false);
  }

  /** Keys of these classes cannot be made to collide, or else a hash map keeps them in a tree. */
  private static boolean isComparable(@Nullable Object key) {
    return key == null
        || key instanceof Integer
        || key instanceof Enum
        || key instanceof String
        || key instanceof Long
        || key instanceof Double
        || key instanceof UUID
        || key instanceof Instant
        || key instanceof Duration;
  }

  private static long keySteps(MapEntry entry, boolean withCollisions) {
    return entry.key().words > 0 ? 1 : stepsToCompare(entry.object(0, entry.key()), withCollisions);
  }

  private static long stepsToCompare(@Nullable Object stored, boolean withCollisions) {
    long steps = 1;
    if (stored instanceof String text) {
      steps += text.length() / CHARS_PER_STEP;
    } else if (stored instanceof byte[] bytes) {
      steps += bytes.length / CHARS_PER_STEP;
    } else if (stored instanceof MapValue map) {
      steps += withCollisions ? map.stepsToFill : 0;
      for (MapEntry entry : map.entries()) {
        steps += withCollisions ? 0 : keySteps(entry, false);
        Field value = entry.value();
        if (value != null && value.words == 0) {
          steps += stepsToCompare(entry.object(0, value), withCollisions);
        }
      }
    } else if (stored instanceof Rows rows) {
      steps += (long) rows.size() * rows.layout.wordsPerRow / ARRAY_SPEEDUP;
      for (int row = 0; row < rows.size() && rows.layout.objectsPerRow > 0; row++) {
        for (Field field : rows.layout.fields) {
          steps += field.words == 0 ? stepsToCompare(rows.object(row, field), withCollisions) : 0;
        }
      }
    }
    return steps;
  }
}
