package dev.statecast.internal.shape;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is known of the JDK's collection classes. */
final class CollectionClasses {
  private record Known(
      Class<?> type, Function<@Nullable Comparator<Object>, @Nullable Object> maker) {}

  /** The classes up to this number are the defaults for a declared List, Set or Map. */
  private static final int DEFAULTS = 3;

  /** Numbered from 1. Players' files hold the numbers, so a new class goes last. */
  @SuppressWarnings("JdkObsolete") // The game chose these classes.
  private static final List<Known> KNOWN =
      List.of(
          new Known(ArrayList.class, order -> new ArrayList<>()),
          new Known(LinkedHashSet.class, order -> new LinkedHashSet<>()),
          new Known(LinkedHashMap.class, order -> new LinkedHashMap<>()),
          new Known(LinkedList.class, order -> new LinkedList<>()),
          new Known(ArrayDeque.class, order -> new ArrayDeque<>()),
          new Known(Vector.class, order -> new Vector<>()),
          new Known(Stack.class, order -> new Stack<>()),
          new Known(PriorityQueue.class, PriorityQueue::new),
          new Known(TreeSet.class, TreeSet::new),
          new Known(TreeMap.class, TreeMap::new),
          new Known(EnumSet.class, order -> null),
          new Known(EnumMap.class, order -> null),
          new Known(Hashtable.class, order -> new Hashtable<>()),
          new Known(IdentityHashMap.class, order -> new IdentityHashMap<>()),
          new Known(ConcurrentHashMap.class, order -> new ConcurrentHashMap<>()),
          new Known(
              ConcurrentHashMap.newKeySet().getClass(), order -> ConcurrentHashMap.newKeySet()),
          new Known(ConcurrentLinkedQueue.class, order -> new ConcurrentLinkedQueue<>()),
          new Known(ConcurrentLinkedDeque.class, order -> new ConcurrentLinkedDeque<>()),
          new Known(ConcurrentSkipListSet.class, ConcurrentSkipListSet::new),
          new Known(ConcurrentSkipListMap.class, ConcurrentSkipListMap::new),
          new Known(CopyOnWriteArrayList.class, order -> new CopyOnWriteArrayList<>()),
          new Known(CopyOnWriteArraySet.class, order -> new CopyOnWriteArraySet<>()));

  static final int COUNT = KNOWN.size();

  private static final Map<Class<?>, Integer> NUMBERS = new HashMap<>();

  static {
    KNOWN.forEach(known -> NUMBERS.put(known.type(), NUMBERS.size() + 1));
    // Their linked subclasses also keep an order.
    NUMBERS.put(HashSet.class, numberOf(LinkedHashSet.class));
    NUMBERS.put(HashMap.class, numberOf(LinkedHashMap.class));
  }

  private CollectionClasses() {}

  /**
   * An empty collection of the same class and comparator, so that a replica keeps the kind that its
   * initializer chose. Null where the declared type's usual class is to be used.
   */
  @SuppressWarnings("unchecked") // It is of the class that it is given.
  static <T> @Nullable T emptyLike(T collection) {
    if (collection instanceof EnumSet<?> set) {
      EnumSet<?> copy = set.clone();
      copy.clear();
      return (T) copy;
    } else if (collection.getClass() == EnumMap.class) {
      EnumMap<?, ?> copy = ((EnumMap<?, ?>) collection).clone();
      copy.clear();
      return (T) copy;
    }
    int number = numberOf(collection.getClass());
    return number <= DEFAULTS ? null : (T) create(number, comparatorOf(collection), null);
  }

  /** 0 if it is not known. */
  static int numberOf(Class<?> type) {
    return NUMBERS.getOrDefault(type, 0);
  }

  /** An empty collection; null for the number 0, and for an enum's collection with no enum. */
  @SuppressWarnings({"rawtypes", "unchecked"}) // It holds nothing yet.
  static @Nullable Object create(
      int number, @Nullable Comparator<?> order, @Nullable Class<?> enumType) {
    if (number == 0) {
      return null;
    }
    Known known = KNOWN.get(number - 1);
    if (enumType != null && known.type() == EnumSet.class) {
      return EnumSet.noneOf((Class) enumType);
    } else if (enumType != null && known.type() == EnumMap.class) {
      return new EnumMap(enumType);
    }
    return known.maker().apply((Comparator<Object>) order);
  }

  /** What decides the order in which a set or a map gives its keys. */
  enum KeyOrder {
    NONE,
    INSERTION,
    SORTED
  }

  /** A view has the order of what it shows. */
  static KeyOrder keyOrderOf(Object collection) {
    if (collection instanceof LinkedHashMap
        || collection instanceof LinkedHashSet
        || collection instanceof CopyOnWriteArraySet) {
      return KeyOrder.INSERTION;
    } else if (collection instanceof HashMap || collection instanceof HashSet) {
      return KeyOrder.NONE;
    } else if (collection instanceof EnumMap || collection instanceof EnumSet) {
      return KeyOrder.SORTED;
    }
    Set<?> keys = collection instanceof Map<?, ?> map ? map.keySet() : (Set<?>) collection;
    Spliterator<?> traits = keys.spliterator();
    if (traits.hasCharacteristics(Spliterator.SORTED)) {
      return KeyOrder.SORTED;
    } else if (traits.hasCharacteristics(Spliterator.ORDERED)) {
      return KeyOrder.INSERTION;
    }
    return orderOf(collection) != null ? KeyOrder.SORTED : KeyOrder.NONE;
  }

  /** The order by which a collection places its keys or elements; null if it has none. */
  @SuppressWarnings("unchecked") // It is only given what the collection holds.
  static @Nullable Comparator<Object> orderOf(@Nullable Object collection) {
    if (!(collection instanceof SortedSet
        || collection instanceof SortedMap
        || collection instanceof PriorityQueue)) {
      return null;
    }
    Comparator<?> order = comparatorOf(collection);
    return (Comparator<Object>) (order != null ? order : Comparator.<String>naturalOrder());
  }

  private static @Nullable Comparator<?> comparatorOf(Object collection) {
    if (collection instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (collection instanceof SortedMap<?, ?> map) {
      return map.comparator();
    }
    return collection instanceof PriorityQueue<?> queue ? queue.comparator() : null;
  }
}
