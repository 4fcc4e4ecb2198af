package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.construct.Access;
import dev.statecast.internal.construct.Lineage;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Composite;
import dev.statecast.prediction.internal.history.Originals;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says whether an older object can stand in for one that a replayed step has made. It cannot where
 * the step has kept the new one, or a part of it, in a way that no property shows.
 */
final class SwapHazards {
  /** An effect may hold a log or another large collection, which its step has not made. */
  private static final int MAX_NESTED_CAPTURES = 1024;

  private final Members members;

  /** The effects of this step that are yet to run. */
  private final List<Runnable> waiting = new ArrayList<>();

  private final Map<Class<?>, List<java.lang.reflect.Field>> finalFields = new HashMap<>();
  private final Set<Object> captured = Collections.newSetFromMap(new IdentityHashMap<>());

  // By id, the members that have a comparator, and those with a part that another place has too.
  private final Set<Integer> withComparators = new HashSet<>();
  private final Set<Integer> withSharedParts = new HashSet<>();

  private boolean isSurveyed;
  private boolean hasClosedEffect;

  SwapHazards(Members members) {
    this.members = members;
  }

  void noteWaiting(Runnable effect) {
    waiting.add(effect);
  }

  void endStep() {
    waiting.clear();
    if (isSurveyed) {
      isSurveyed = false;
      hasClosedEffect = false;
      captured.clear();
      withComparators.clear();
      withSharedParts.clear();
    }
  }

  /** Call it once the step's changes are in the log. */
  boolean allows(Member member, Object older) {
    if (!isSurveyed) {
      isSurveyed = true;
      surveyEffects();
      surveyValues();
    }
    // A comparator may read the object that made it.
    if (hasClosedEffect
        || captured.contains(member.actor)
        || withComparators.contains(member.id())) {
      return false;
    }
    try {
      for (java.lang.reflect.Field field : finalFieldsOf(older.getClass())) {
        Object fresh = field.get(member.actor);
        // The game may have drawn it by a constant. Any other final value is filled in place.
        boolean isConstant =
            field.getType().isPrimitive()
                || field.getType().isEnum()
                || field.getType() == String.class;
        if (isConstant
            ? !Objects.equals(fresh, field.get(older))
            : fresh != field.get(older)
                && (withSharedParts.contains(member.id()) || captured.contains(fresh))) {
          return false;
        }
      }
      return true;
    } catch (IllegalAccessException | IllegalArgumentException isClosed) {
      return false;
    }
  }

  /** Finds what the effects hold: directly, and inside collections, arrays, records and lambdas. */
  private void surveyEffects() {
    List<@Nullable Object> found = new ArrayList<>();
    try {
      for (Runnable effect : waiting) {
        addFields(effect, found);
      }
      int most = found.size() + MAX_NESTED_CAPTURES;
      for (int i = 0; i < found.size(); i++) {
        Object each = found.get(i);
        if (each != null && captured.add(each)) {
          addParts(each, found, most - found.size());
        }
      }
    } catch (IllegalAccessException | RuntimeException cannotLook) {
      hasClosedEffect = true;
    }
  }

  private void addParts(Object value, List<@Nullable Object> found, int room)
      throws IllegalAccessException {
    Class<?> type = value.getClass();
    if (value instanceof Map<?, ?> map) {
      Collections.addAll(found, map.keySet(), map.values());
    } else if (value instanceof Collection<?> elements) {
      Iterator<?> each = elements.iterator();
      for (int left = room; left > 0 && each.hasNext(); left--) {
        found.add(each.next());
      }
    } else if (value instanceof Object[] array) {
      found.add(Arrays.asList(array));
    } else if (value instanceof Optional<?> optional) {
      found.add(optional.orElse(null));
    } else if (type.isSynthetic() || String.valueOf(type.getSuperclass()).endsWith(".Record")) {
      addFields(value, found);
    }
  }

  /** What a lambda has captured is in its final fields. */
  private void addFields(Object value, List<@Nullable Object> found) throws IllegalAccessException {
    for (java.lang.reflect.Field field : finalFieldsOf(value.getClass())) {
      found.add(field.get(value));
    }
  }

  private void surveyValues() {
    IdentityHashMap<Object, Integer> holders = new IdentityHashMap<>();
    StepChanges log = members.log;
    for (int i = 0; i < log.size(); i++) {
      if (!log.isPlace(i) && log.hasObjects(i)) {
        int id = log.id(i);
        Column column = members.columns.get(log.column(i));
        Originals.walk(
            column.layer().kept,
            log.row(i),
            column.field(),
            (rows, row, field) -> {
              Object original = RowCursor.original(rows, row, field);
              Integer other = original == null ? null : holders.putIfAbsent(original, id);
              if (other != null) {
                Collections.addAll(withSharedParts, id, other);
              }
              if (rows.object(row, field) instanceof Composite value && value.order != null) {
                withComparators.add(id);
              }
              return true;
            });
      }
    }
  }

  private List<java.lang.reflect.Field> finalFieldsOf(Class<?> type) {
    return finalFields.computeIfAbsent(
        type,
        same ->
            Lineage.fields(type)
                .filter(field -> Modifier.isFinal(field.getModifiers()))
                .map(Access::open)
                .collect(Collectors.toList()));
  }
}
