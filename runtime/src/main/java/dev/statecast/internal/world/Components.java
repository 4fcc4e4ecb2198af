package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.Cursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the actors in component properties children of their holder, and despawns those that it
 * lets go. It runs before the diff, so that every reference to a new component finds a NetId.
 */
public final class Components {
  private final Engine engine;
  private final Context context;
  private final boolean schemaHasAny;
  private final Deque<Entry> changed = new ArrayDeque<>();
  private final List<Entry> released = new ArrayList<>();

  /** Calls often name what has just been despawned, and must not each search every holder. */
  private final Set<Object> justGone = Collections.newSetFromMap(new IdentityHashMap<>());

  Components(Engine engine) {
    this.engine = engine;
    context = new Context(new ObjectHandles(), engine.limits);
    schemaHasAny = engine.schema.classes.stream().anyMatch(model -> model.holdsComponents);
  }

  /** Brings the children of every actor that is awake up to its properties. */
  public void update() {
    adoptEverywhere();
    // Last, so that a component which has moved to another holder lives on.
    for (int i = 0; i < released.size(); i++) {
      Entry entry = released.get(i);
      if (entry.released() && entry.isPresent()) {
        engine.authority.despawn(entry);
      }
    }
    released.clear();
    if (!justGone.isEmpty()) {
      justGone.clear();
    }
  }

  /** The entry of an actor that a call names. A new component is spawned now, not in the send. */
  @Nullable Entry entryForCall(Object actor) {
    Entry entry = engine.actors.entryOf(actor);
    if (entry != null || !schemaHasAny || engine.diffing || justGone.contains(actor)) {
      return entry;
    }
    adoptEverywhere();
    return engine.actors.entryOf(actor);
  }

  void noteGone(Entry entry) {
    if (schemaHasAny && entry.source() == null) {
      justGone.add(entry.actor());
    }
  }

  /** Brings one family up to its properties at once. */
  public void update(Entry root) {
    if (schemaHasAny) {
      root.family().forEach(this::scan);
      adoptAll();
      if (!released.isEmpty()) {
        update();
      }
    }
  }

  private void adoptEverywhere() {
    List<ClassTable> tables = engine.actors.tables;
    for (int i = 0; i < tables.size(); i++) {
      ClassTable table = tables.get(i);
      for (int row = 0; table.model.holdsComponents && row < table.awake(); row++) {
        scan(table.entry(row));
      }
    }
    adoptAll();
  }

  private void scan(Entry holder) {
    boolean differs = false;
    for (LayerView view : holder.model().views) {
      differs |= view.layer.componentFields.length > 0 && scan(holder, view.layer);
    }
    if (differs) {
      changed.add(holder);
    }
  }

  /** Copies one layer's component properties, and returns whether they have changed. */
  private boolean scan(Entry holder, ClassModel layer) {
    if (holder.source() != null) {
      return false;
    }
    Rows copy = holder.componentCopy(layer);
    int changesBefore = context.changes;
    engine.diffing = true;
    try {
      for (Field field : layer.componentFields) {
        layer.layer.read(holder.actor(), field.index, Cursor.of(copy, context));
      }
    } catch (Throwable thrown) {
      // The diff reads the same property, and reports it.
      Failures.rethrowIfFatal(thrown);
    } finally {
      engine.diffing = false;
    }
    return context.changes != changesBefore;
  }

  private void adoptAll() {
    for (Entry holder = changed.poll(); holder != null; holder = changed.poll()) {
      adopt(holder);
    }
  }

  private void adopt(Entry holder) {
    List<Entry> former = new ArrayList<>(holder.children() == null ? List.of() : holder.children());
    former.removeIf(child -> child.heldAs() == null);
    former.forEach(child -> child.ties().released = true);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Condition widestFirst :
        List.of(Condition.ALWAYS, Condition.OWNER_ONLY, Condition.SERVER_ONLY)) {
      for (LayerView view : holder.model().views) {
        for (Field field : view.layer.componentFields) {
          if (audience(view.condition(field)) == widestFirst) {
            for (Object component : held(holder, view.layer, field)) {
              boolean first = seen.add(component);
              if (first) {
                adopt(holder, field, widestFirst, component);
              }
              Entry child = engine.actors.entryOf(component);
              if (child != null) {
                child.ties().heldUnsaved =
                    (first || child.heldUnsaved()) && !field.member.isSaved();
              }
            }
          }
        }
      }
    }
    former.removeIf(child -> !child.released());
    released.addAll(former);
  }

  private void adopt(Entry holder, Field field, Condition audience, Object component) {
    try {
      Entry child = engine.actors.entryOf(component);
      if (child == null) {
        child = engine.authority.spawn(component, null);
        scan(child);
      }
      if (child.source() == null) {
        engine.families.setParent(child, holder, audience);
      }
    } catch (IllegalArgumentException | IllegalStateException e) {
      engine.failures.add(
          "cannot make a component of what " + field.path + " of " + holder + " holds", e);
    }
  }

  private List<Object> held(Entry holder, ClassModel layer, Field field) {
    List<Object> held = new ArrayList<>();
    ReferenceVisitor collect =
        handle -> {
          held.add(handle.actor);
          return ReferenceVisitor.Verdict.KEEP;
        };
    holder.componentCopy(layer).visitReferences(0, field, collect, context);
    return held;
  }

  /** Who sees the components in a property with this condition. */
  private static Condition audience(Condition condition) {
    return condition == Condition.OWNER_ONLY || condition == Condition.SERVER_ONLY
        ? condition
        : Condition.ALWAYS;
  }
}
