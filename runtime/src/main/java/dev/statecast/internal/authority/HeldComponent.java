package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An actor in a component property, and who may see it there. */
record HeldComponent(Object component, Field field, Condition audience) {
  private static final Comparator<HeldComponent> WIDEST_FIRST =
      Comparator.comparingInt(held -> Secrecy.numberOf(held.audience));

  /**
   * What a holder's properties held when they were last copied, the most widely seen first. The
   * holder is null if it has not been spawned. The copies are one row for each layer.
   */
  static List<HeldComponent> of(
      @Nullable ActorRecord holder, ClassModel model, Rows[] copies, Context context) {
    List<HeldComponent> holdings = new ArrayList<>();
    for (LayerView view : model.views) {
      for (Field field : view.layer.componentFields) {
        Condition condition = view.condition(field);
        Condition ofChanges = Secrecy.ofChanges(condition);
        // Such a property stays at the actor's home, so only there does it count.
        if (ofChanges == Condition.SERVER_ONLY && holder != null && holder.source() != null) {
          continue;
        }
        Set<Object> first =
            holder == null ? null : firstTargets(holder, view.layer, field, context);
        Consumer<Handle> collect =
            handle -> {
              Object component = Objects.requireNonNull(handle.actor);
              boolean isLater = first != null && !first.contains(component);
              Condition secrecy = isLater ? ofChanges : Secrecy.narrower(condition, null);
              Condition audience = secrecy == null ? Condition.ALWAYS : secrecy;
              holdings.add(new HeldComponent(component, field, audience));
            };
        copies[view.layer.depth].forEachReference(0, field, collect, context);
      }
    }
    holdings.sort(WIDEST_FIRST);
    return holdings;
  }

  /** The actors in a property's first value; null if it has none. Peers never see later ones. */
  private static @Nullable Set<Object> firstTargets(
      ActorRecord holder, ClassModel layer, Field field, Context context) {
    if (!new ActorProperty(holder, layer, field).hasFirstValue()) {
      return null;
    }
    Set<Object> targets = Collections.newSetFromMap(new IdentityHashMap<>());
    Rows first = holder.layer(layer).initial();
    first.forEachReference(holder.row, field, handle -> targets.add(handle.actor), context);
    return targets;
  }
}
