package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An actor in a component property.
 *
 * @param audience who may see it there
 */
record HeldComponent(Object component, Field field, Condition audience) {
  private static final Comparator<HeldComponent> WIDEST_FIRST =
      Comparator.comparingInt(held -> Secrecy.numberOf(held.audience));

  /** What a holder's properties held when they were last copied, the most widely seen first. */
  static List<HeldComponent> of(ActorRecord holder, Context context) {
    return of(holder, holder.model(), holder::componentCopy, context);
  }

  /**
   * @param holder null if it has not been spawned
   * @param copies for each layer, a row whose handles have their actors
   */
  static List<HeldComponent> of(
      @Nullable ActorRecord holder,
      ClassModel model,
      Function<ClassModel, Rows> copies,
      Context context) {
    List<HeldComponent> holdings = new ArrayList<>();
    for (LayerView view : model.views) {
      for (Field field : view.layer.componentFields) {
        Condition condition = view.condition(field);
        Condition ofChanges = Secrecy.ofChanges(condition);
        // No loan carries such a property.
        if (ofChanges == Condition.SERVER_ONLY && holder != null && holder.source() != null) {
          continue;
        }
        Set<Object> first =
            holder != null && FirstValues.has(holder, view.layer, field)
                ? FirstValues.targets(holder, view.layer, field, context)
                : null;
        Consumer<Handle> collect =
            handle -> {
              Object component = Objects.requireNonNull(handle.actor);
              Condition secrecy =
                  first == null || first.contains(component)
                      ? Secrecy.narrower(condition, null)
                      : ofChanges;
              holdings.add(
                  new HeldComponent(
                      component, field, secrecy == null ? Condition.ALWAYS : secrecy));
            };
        copies.apply(view.layer).forEachReference(0, field, collect, context);
      }
    }
    holdings.sort(WIDEST_FIRST);
    return holdings;
  }
}
