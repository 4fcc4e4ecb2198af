package dev.statecast.internal.shape;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A collection's <i>kind</i> is its class and its comparator as one small number, or 0 if they are
 * not known. Players' files hold these numbers, so they never change.
 */
public final class CollectionKinds {
  private static final int NATURAL = 0;
  private static final int REVERSE = 1;
  private static final int CASE_INSENSITIVE = 2;
  private static final int CUSTOM = 3;
  private static final int ORDERS = 4;

  public static final int MAX = ORDERS * CollectionClasses.COUNT + CUSTOM;

  private CollectionKinds() {}

  /** Whether this is a collection of a class that has no number. The JDK's views are not. */
  public static boolean hasUnknownClass(Object value) {
    Class<?> type = value.getClass();
    return CollectionClasses.numberOf(type) == 0
        && (value instanceof Collection || value instanceof Map)
        && (Modifier.isPublic(type.getModifiers()) || !type.getName().startsWith("java."));
  }

  public static boolean hasCustomOrder(@Nullable Object value) {
    return orderNumber(value) == CUSTOM;
  }

  /** Whether it is sorted, and by its elements' own order. */
  static boolean hasNaturalOrder(Object collection) {
    return CollectionClasses.orderOf(collection) != null && orderNumber(collection) == NATURAL;
  }

  /** A collection's kind, by the nearest of its classes that has a number. */
  static byte of(Object collection) {
    int number = 0;
    for (Class<?> at = collection.getClass(); number == 0 && at != null; at = at.getSuperclass()) {
      number = CollectionClasses.numberOf(at);
    }
    if (number == 0) {
      number = CollectionClasses.numberOf(sortedOrPlainClass(collection));
    }
    return (byte) (ORDERS * number + orderNumber(collection));
  }

  /**
   * An empty collection of a kind, or null if there is none for such elements.
   *
   * @param initial what the field holds, which alone can have a custom comparator
   * @param key the shape of the keys or elements
   */
  static @Nullable Object create(int kind, @Nullable Object initial, ValueShape<?> key) {
    Comparator<?> order =
        switch (kind % ORDERS) {
          case REVERSE -> Comparator.<String>reverseOrder();
          case CASE_INSENSITIVE -> String.CASE_INSENSITIVE_ORDER;
          case CUSTOM -> hasCustomOrder(initial) ? CollectionClasses.orderOf(initial) : null;
          default -> null;
        };
    Class<?> enumType = key instanceof ConstantShape<?> constants ? constants.type : null;
    Object made = CollectionClasses.create(kind / ORDERS, order, enumType);
    // Without its comparator, only a plain one keeps every element, and in their order.
    return made != null && order == null && kind % ORDERS == CUSTOM
        ? CollectionClasses.create(CollectionClasses.numberOf(plainClass(made)), null, null)
        : made;
  }

  private static int orderNumber(@Nullable Object collection) {
    Object order = CollectionClasses.orderOf(collection);
    if (order == null || order == Comparator.<String>naturalOrder()) {
      return NATURAL;
    } else if (order == Comparator.<String>reverseOrder()) {
      return REVERSE;
    }
    return order == String.CASE_INSENSITIVE_ORDER ? CASE_INSENSITIVE : CUSTOM;
  }

  private static Class<?> sortedOrPlainClass(Object collection) {
    if (collection instanceof SortedMap) {
      return TreeMap.class;
    }
    return collection instanceof SortedSet ? TreeSet.class : plainClass(collection);
  }

  private static Class<?> plainClass(Object collection) {
    if (collection instanceof Map) {
      return LinkedHashMap.class;
    } else if (collection instanceof Set) {
      return LinkedHashSet.class;
    }
    return collection instanceof Queue ? LinkedList.class : ArrayList.class;
  }
}
