package dev.statecast.internal.shape;

import java.util.ArrayDeque;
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
  private static final Map<Class<?>, Function<Object, Object>> EMPTY_LIKE = emptyLikeByClass();

  private CollectionClasses() {}

  /**
   * An empty collection of the same class and comparator, so that a replica keeps the kind that its
   * initializer chose. Null where the declared type's usual class is to be used.
   */
  @SuppressWarnings("unchecked") // Each function returns the class that it is given.
  static <T> @Nullable T emptyLike(T collection) {
    if (collection instanceof EnumSet<?> set) {
      EnumSet<?> copy = set.clone();
      copy.clear();
      return (T) copy;
    }
    Function<Object, Object> maker = EMPTY_LIKE.get(collection.getClass());
    return maker == null ? null : (T) maker.apply(collection);
  }

  /** Whether a set or a map is linked, or is a view of one that is. */
  static boolean keepsInsertionOrder(Object collection) {
    if (collection instanceof LinkedHashMap
        || collection instanceof LinkedHashSet
        || collection instanceof CopyOnWriteArraySet) {
      return true;
    } else if (collection instanceof HashMap || collection instanceof HashSet) {
      return false;
    }
    Set<?> keys = collection instanceof Map<?, ?> map ? map.keySet() : (Set<?>) collection;
    Spliterator<?> traits = keys.spliterator();
    return traits.hasCharacteristics(Spliterator.ORDERED)
        && !traits.hasCharacteristics(Spliterator.SORTED);
  }

  /** The order by which a collection places its keys or elements; null if it has none. */
  @SuppressWarnings("unchecked") // It is only given what the collection holds.
  static @Nullable Comparator<Object> orderOf(@Nullable Object collection) {
    Comparator<?> order;
    if (collection instanceof SortedSet<?> set) {
      order = set.comparator();
    } else if (collection instanceof SortedMap<?, ?> map) {
      order = map.comparator();
    } else if (collection instanceof PriorityQueue<?> queue) {
      order = queue.comparator();
    } else {
      return null;
    }
    return (Comparator<Object>) (order != null ? order : Comparator.<String>naturalOrder());
  }

  // HashMap and HashSet are missing on purpose: their linked subclasses also keep an order.
  @SuppressWarnings({"JdkObsolete", "rawtypes", "unchecked"}) // The game chose these classes.
  private static Map<Class<?>, Function<Object, Object>> emptyLikeByClass() {
    Map<Class<?>, Function<Object, Object>> all = new HashMap<>();
    all.put(LinkedList.class, old -> new LinkedList<>());
    all.put(ArrayDeque.class, old -> new ArrayDeque<>());
    all.put(Vector.class, old -> new Vector<>());
    all.put(Stack.class, old -> new Stack<>());
    all.put(Hashtable.class, old -> new Hashtable<>());
    all.put(IdentityHashMap.class, old -> new IdentityHashMap<>());
    all.put(ConcurrentHashMap.class, old -> new ConcurrentHashMap<>());
    all.put(ConcurrentHashMap.newKeySet().getClass(), old -> ConcurrentHashMap.newKeySet());
    all.put(ConcurrentLinkedQueue.class, old -> new ConcurrentLinkedQueue<>());
    all.put(ConcurrentLinkedDeque.class, old -> new ConcurrentLinkedDeque<>());
    all.put(CopyOnWriteArrayList.class, old -> new CopyOnWriteArrayList<>());
    all.put(CopyOnWriteArraySet.class, old -> new CopyOnWriteArraySet<>());
    all.put(PriorityQueue.class, old -> new PriorityQueue<>(((PriorityQueue<?>) old).comparator()));
    all.put(TreeSet.class, old -> new TreeSet<>(((TreeSet<?>) old).comparator()));
    all.put(TreeMap.class, old -> new TreeMap<>(((TreeMap<?, ?>) old).comparator()));
    all.put(
        ConcurrentSkipListSet.class,
        old -> new ConcurrentSkipListSet<>(((ConcurrentSkipListSet<?>) old).comparator()));
    all.put(
        ConcurrentSkipListMap.class,
        old -> new ConcurrentSkipListMap<>(((ConcurrentSkipListMap<?, ?>) old).comparator()));
    all.put(
        EnumMap.class,
        old -> {
          EnumMap copy = new EnumMap((EnumMap) old);
          copy.clear();
          return copy;
        });
    return all;
  }
}
