package dev.statecast.internal.state;

import dev.statecast.internal.construct.Spares;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes spare objects as a world makes its replicas, and hands them back to their factory. */
final class SpareActors extends Spares {
  private final SchemaModel schema;
  private final Factories factories;

  SpareActors(SchemaModel schema, Factories factories) {
    this.schema = schema;
    this.factories = factories;
  }

  /** A factory may well hand out a few constants that start alike, such as one for each team. */
  @Override
  protected int enoughIfAlike(Class<?> type) {
    ClassModel model = modelOf(type);
    return model != null && factories.has(model) ? 16 : super.enoughIfAlike(type);
  }

  @Override
  protected void show(Class<?> type, Predicate<Object> wantsMore) {
    ClassModel model = modelOf(type);
    if (model == null) {
      super.show(type, wantsMore);
      return;
    }
    // They go back only at the end, or a pool would give the same one again.
    Deque<Object> made = new ArrayDeque<>();
    try {
      Object spare;
      do {
        spare = factories.has(model) ? factories.create(model) : factories.prototype(model);
      } while (spare != null && made.offerFirst(spare) && wantsMore.test(spare));
    } catch (RuntimeException exhausted) {
      // A pool may have fewer objects than are wanted.
    } finally {
      made.forEach(each -> factories.free(model, each));
    }
  }

  private @Nullable ClassModel modelOf(Class<?> type) {
    return schema.classes.stream()
        .filter(
            each -> each.type == type || (factories.has(each) && each.type.isAssignableFrom(type)))
        .max(Comparator.comparingInt(each -> each.depth))
        .orElse(null);
  }
}
