package dev.statecast.internal.save;

import dev.statecast.ReplicationException;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Failures;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds what would load as another class or in another order, and says so once. A save holds no
 * Java class names and no comparators: those come from the constructor or the factory. So each
 * unusual collection is tried out on a new actor.
 */
final class Fidelity {
  private static final Set<Class<?>> USUAL =
      new HashSet<>(
          List.of(
              ArrayList.class,
              HashSet.class,
              LinkedHashSet.class,
              HashMap.class,
              LinkedHashMap.class));

  /** A collection's class and comparator, and whether it has enough elements to have an order. */
  private record Kind(Class<?> type, @Nullable Class<?> comparator, boolean hasOrder) {
    @Override
    public String toString() {
      return type.getName() + (comparator == null ? "" : " with a comparator of its own");
    }
  }

  private record Trial(Class<?> actor, Property property, Set<Kind> kinds) {}

  private final Engine engine;
  private final Set<Object> checked = new HashSet<>();
  private final List<ReplicationException> findings = new ArrayList<>();

  /** The unusual collections in the property that was last read. */
  private final Set<Kind> met = new LinkedHashSet<>();

  Fidelity(Engine engine) {
    this.engine = engine;
  }

  /** Hears of each part of a property's value. */
  void noteValue(Object value) {
    if (isUnusual(value)) {
      Comparator<?> comparator = comparatorOf(value);
      int size = value instanceof Map<?, ?> map ? map.size() : ((Collection<?>) value).size();
      met.add(
          new Kind(
              value.getClass(),
              comparator == null ? null : comparator.getClass(),
              comparator != null && size > 1));
    }
  }

  void forgetValue() {
    if (!met.isEmpty()) {
      met.clear();
    }
  }

  /** Checks the property whose parts have just been noted. */
  void checkValue(Object actor, Property property) {
    if (!met.isEmpty() && !checked.contains(new Trial(actor.getClass(), property, met))) {
      checked.add(new Trial(actor.getClass(), property, new HashSet<>(met)));
      withNew(engine.schema.require(actor.getClass()), made -> tryOut(actor, property, made));
    }
    forgetValue();
  }

  /** Checks an actor of a subclass that is not marked. */
  void checkClass(Object actor, ClassModel model) {
    Class<?> type = actor.getClass();
    if (!checked.add(type)) {
      return;
    }
    Consumer<Class<?>> check =
        loadedAs -> {
          if (loadedAs != type) {
            find(
                type.getName()
                    + " would load as a "
                    + loadedAs.getName()
                    + ", since it is not @Replicated; mark it, or have world.factory make it");
          }
        };
    if (engine.factories.has(model)) {
      withNew(model, made -> check.accept(made.getClass()));
    } else {
      check.accept(model.type);
    }
  }

  void report() {
    while (!findings.isEmpty()) {
      engine.failures.report(findings.remove(0));
    }
  }

  private void tryOut(Object actor, Property property, Object made) {
    Context context =
        new Context(each -> new Handle(engine.actors.netId(each), each), engine.limits);
    context.onCopy = this::noteValue;
    Slot slot = new Slots(engine.schema, context).of(property);
    Set<Kind> lost = new LinkedHashSet<>(met);
    Kind sorted = lost.stream().filter(Kind::hasOrder).findFirst().orElse(null);
    String problem = null;
    try {
      slot.readRow(actor);
      String before = JsonPrinter.print(slot.rows, 0, slot.field);
      slot.writeRow(made);
      met.clear();
      slot.readRow(made);
      lost.removeAll(met);
      if (!lost.isEmpty()) {
        problem = "a " + lost.iterator().next() + ", which would not load as one";
      } else if (sorted != null && !before.equals(JsonPrinter.print(slot.rows, 0, slot.field))) {
        problem = "a " + sorted + ", which would load in another order";
      }
    } catch (RuntimeException e) {
      problem = "a " + lost.iterator().next() + ", which would fail to load with " + e.getClass();
    }
    if (problem != null) {
      find(
          slot.field.path
              + " holds "
              + problem
              + ": a load takes a collection's class and comparator from its field's initializer,"
              + " or else from its declared type; start or declare the field so, or use an Adapter");
    }
  }

  /** Does nothing if this world cannot make one; the world that loads may have a factory. */
  private void withNew(ClassModel model, Consumer<Object> use) {
    try {
      Object made = engine.factories.create(model);
      use.accept(made);
      engine.factories.free(model, made);
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
    }
  }

  private void find(String message) {
    findings.add(new ReplicationException(message));
  }

  /** The JDK's nameless views and constants are not, unless they are sorted. */
  private static boolean isUnusual(Object value) {
    Class<?> type = value.getClass();
    if (USUAL.contains(type) || !(value instanceof Collection || value instanceof Map)) {
      return false;
    }
    return Modifier.isPublic(type.getModifiers())
        || value instanceof EnumSet
        || value instanceof SortedSet
        || value instanceof SortedMap
        || !type.getName().startsWith("java.");
  }

  private static @Nullable Comparator<?> comparatorOf(Object value) {
    if (value instanceof SortedSet<?> set) {
      return set.comparator();
    } else if (value instanceof SortedMap<?, ?> map) {
      return map.comparator();
    } else if (value instanceof PriorityBlockingQueue<?> queue) {
      return queue.comparator();
    }
    return value instanceof PriorityQueue<?> queue ? queue.comparator() : null;
  }
}
