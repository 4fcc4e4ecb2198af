package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the actors in component properties children of their holder, and despawns those that it
 * lets go. It runs before the diff, so that every reference to a new component finds a NetId. Only
 * what the properties hold by then counts, whatever the game did on the way.
 */
public final class Components {
  final ReleasedComponents released;
  final ComponentTypes types;

  private final Engine engine;
  private final Context context;
  private final boolean schemaHasAny;
  private final Deque<Entry> changed = new ArrayDeque<>();
  private final Consumer<Entry> scanner = this::scan;

  /** Those that their holder has let go, though another may yet turn out to have them. */
  private final List<Entry> dropped = new ArrayList<>();

  /** Holders whose children may have stopped matching their properties by another way. */
  private final Set<Entry> doubtful = new LinkedHashSet<>();

  /** Holders whose change has been copied for an {@link Ancestry}, and not yet acted on. */
  private final Set<Entry> noticed = new LinkedHashSet<>();

  /** Holders of a component that is another's. They get it if the other lets go. */
  private final Set<Entry> contenders = new LinkedHashSet<>();

  /** Calls often name what has just been despawned, and must not each search every holder. */
  private final Set<Object> justGone = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Until the dropped components have left their holders, a cycle may be only seeming. */
  private boolean reportsCycles;

  Components(Engine engine) {
    this.engine = engine;
    released = new ReleasedComponents(engine);
    types = new ComponentTypes(engine.schema);
    context = new Context(new ObjectHandles(), engine.limits);
    schemaHasAny = engine.schema.classes.stream().anyMatch(model -> model.holdsComponents);
  }

  /** Brings the children of every actor that is awake up to its properties. */
  public void update() {
    adoptEverywhere();
    reportsCycles = true;
    do {
      releaseDropped();
      recheckDoubtful();
    } while (!dropped.isEmpty() || !doubtful.isEmpty());
    reportsCycles = false;
    if (!justGone.isEmpty()) {
      justGone.clear();
    }
  }

  /** Brings one family up to its properties at once. */
  public void update(Entry root) {
    if (schemaHasAny) {
      boolean isDoubtful = false;
      for (Entry entry : root.family()) {
        scan(entry);
        isDoubtful |= doubtful.contains(entry);
      }
      adoptAll();
      if (isDoubtful || !dropped.isEmpty()) {
        update();
      }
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
    contenders.remove(entry);
    noticed.remove(entry);
  }

  /** Whether a holder's children may differ from what its properties hold. */
  boolean hasChanged(Entry holder) {
    if (holder.isWrittenHere() && copy(holder)) {
      noticed.add(holder);
    }
    return !holder.hasActor() || noticed.contains(holder) || doubtful.contains(holder);
  }

  /** The holders that the next update will act on, in its order. */
  List<Entry> changedHolders() {
    noticed.stream().filter(Entry::isWrittenHere).forEach(this::copy);
    forEachAwakeHolder(this::hasChanged);
    List<Entry> holders = new ArrayList<>();
    for (Entry contender : contenders) {
      // It gets only what another has let go.
      if (lastHeldBy(contender).stream()
          .map(holding -> engine.actors.entryOf(holding.component()))
          .anyMatch(child -> child == null || noticed.contains(child.parent()))) {
        holders.add(contender);
      }
    }
    holders.addAll(noticed);
    holders.addAll(doubtful);
    holders.removeIf(holder -> !holder.isWrittenHere());
    return holders;
  }

  List<Holding> lastHeldBy(Entry holder) {
    return Holding.of(holder, context);
  }

  /** What an object that is not in the world holds. */
  List<Holding> heldBy(Object actor, ClassModel model) {
    Rows[] copies = new Rows[model.views.length];
    Arrays.setAll(copies, depth -> new Rows(model.views[depth].layer.layout, 1));
    for (LayerView view : model.views) {
      copy(actor, view.layer, copies[view.layer.depth]);
    }
    return Holding.of(null, model, layer -> copies[layer.depth], context);
  }

  /** Has the next update look at a holder, whether or not its properties have changed. */
  void recheck(@Nullable Entry holder) {
    if (holder != null && holder.model().holdsComponents) {
      doubtful.add(holder);
    }
  }

  /** Takes the components out of a family that is being despawned, since they may have moved. */
  void releaseFrom(Entry top) {
    if (top.heldAs() != null) {
      recheck(top.parent());
    }
    if (top.children() == null) {
      return;
    }
    Deque<Entry> going = new ArrayDeque<>(List.of(top));
    for (Entry parent = going.poll(); parent != null; parent = going.poll()) {
      for (Entry child : childrenOf(parent)) {
        if (child.heldAs() != null && child.replica == null) {
          released.add(child, parent.actor);
        } else {
          going.add(child);
        }
      }
    }
  }

  /**
   * Learns which children of a newly borrowed actor are its components, before the game moves any.
   */
  void adoptBorrowed(Entry holder) {
    if (holder.model().holdsComponents) {
      copy(holder);
      changed.add(holder);
      adoptAll();
    }
  }

  /** Makes a lent actor the parent of the lent ones that its borrower has put in its properties. */
  void adoptLent(Entry holder) {
    copy(holder);
    adopt(holder);
  }

  private void adoptEverywhere() {
    forEachAwakeHolder(scanner);
    adoptAll();
  }

  private void forEachAwakeHolder(Consumer<Entry> action) {
    List<ClassTable> tables = engine.actors.tables;
    for (int i = 0; i < tables.size(); i++) {
      ClassTable table = tables.get(i);
      for (int row = 0; table.model.holdsComponents && row < table.awake(); row++) {
        action.accept(table.entry(row));
      }
    }
  }

  private void releaseDropped() {
    for (int i = 0; i < dropped.size(); i++) {
      Entry entry = dropped.get(i);
      if (entry.released() && entry.isWrittenHere()) {
        released.add(entry, null);
      }
    }
    dropped.clear();
  }

  private void recheckDoubtful() {
    if (!contenders.isEmpty()) {
      contenders.stream().filter(this::holdsWhatHasGone).forEach(doubtful::add);
    }
    if (doubtful.isEmpty()) {
      return;
    }
    List<Entry> holders = new ArrayList<>(doubtful);
    doubtful.clear();
    for (Entry holder : holders) {
      if (holder.isWrittenHere()) {
        engine.dormancy.rouse(holder);
        copy(holder);
        changed.add(holder);
      }
    }
    adoptAll();
  }

  private boolean holdsWhatHasGone(Entry holder) {
    return holder.isWrittenHere()
        && lastHeldBy(holder).stream()
            .map(Holding::component)
            .anyMatch(actor -> released.entryOf(actor) != null || justGone.contains(actor));
  }

  private void scan(Entry holder) {
    if (holder.isWrittenHere()
        && (copy(holder) || (!noticed.isEmpty() && noticed.contains(holder)))) {
      changed.add(holder);
    }
  }

  /** Copies a holder's component properties, and returns whether they have changed. */
  private boolean copy(Entry holder) {
    int changesBefore = context.changes;
    for (LayerView view : holder.model().views) {
      if (view.layer.componentFields.length > 0) {
        copy(holder.actor(), view.layer, holder.componentCopy(view.layer));
      }
    }
    return context.changes != changesBefore;
  }

  private void copy(Object actor, ClassModel layer, Rows into) {
    for (Field field : layer.componentFields) {
      engine.diffing = true;
      try {
        layer.layer.read(actor, field.index, RowCursor.of(into, context));
      } catch (Throwable thrown) {
        // The diff reads the same property, and reports it.
        Failures.rethrowIfFatal(thrown);
      } finally {
        engine.diffing = false;
      }
    }
  }

  private void adoptAll() {
    for (Entry holder = changed.poll(); holder != null; holder = changed.poll()) {
      if (holder.isWrittenHere()) {
        adopt(holder);
      }
    }
  }

  private void adopt(Entry holder) {
    contenders.remove(holder);
    noticed.remove(holder);
    List<Entry> former = childrenOf(holder);
    // A borrower says itself what it has despawned.
    former.removeIf(child -> child.heldAs() == null || holder.lent);
    former.forEach(child -> child.ties().released = true);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Holding holding : lastHeldBy(holder)) {
      adopt(holder, holding, seen.add(holding.component()));
    }
    former.removeIf(child -> !child.released());
    dropped.addAll(former);
  }

  /**
   * @param first whether the holder has the component in no earlier place
   */
  private void adopt(Entry holder, Holding holding, boolean first) {
    Object component = holding.component();
    Field field = holding.field();
    try {
      Entry child = holder.lent ? engine.actors.entryOf(component) : findOrSpawn(component, holder);
      if (first && child != null) {
        adopt(holder, holding.audience(), child);
      }
      if (child != null && child.parent() == holder) {
        child.ties().heldUnsaved = (first || child.heldUnsaved()) && !field.member.isSaved();
      }
    } catch (IllegalArgumentException | IllegalStateException e) {
      if (first) {
        engine.failures.add(
            holder.lent ? holder.source() : null,
            "cannot make a component of what " + field.path + " of " + holder + " holds",
            e);
      }
    }
  }

  private Entry findOrSpawn(Object component, Entry holder) {
    Entry child = engine.actors.entryOf(component);
    if (child != null) {
      return child;
    }
    List<Entry> restored = released.restore(component, holder);
    restored.forEach(this::recheck);
    if (!restored.isEmpty()) {
      return restored.get(0);
    } else if (holder.lender() != null) {
      AddedComponents.checkMayTravel(engine.schema.require(component.getClass()));
    }
    child = engine.authority.spawn(component, null);
    copy(child);
    if (child.model().holdsComponents) {
      changed.add(child);
    }
    return child;
  }

  private void adopt(Entry holder, Condition audience, Entry child) {
    Entry from = child.parent();
    if (!reportsCycles && !holder.lent && Families.isAtOrAbove(child, holder)) {
      doubtful.add(holder);
      return;
    } else if (holder.lender() != null && child.source() == null) {
      engine.loans.added.send(child, holder.lender());
    } else if (!engine.loans.added.mayMove(child, holder)) {
      if (!holder.lent) {
        contenders.add(holder);
      }
      return;
    }
    if (from != null
        && from != holder
        && child.heldAs() != null
        && !child.released()
        && from.isWrittenHere()) {
      contenders.add(from);
    }
    engine.families.setParent(child, holder, audience);
  }

  private static List<Entry> childrenOf(Entry parent) {
    return new ArrayList<>(parent.children() == null ? List.of() : parent.children());
  }
}
