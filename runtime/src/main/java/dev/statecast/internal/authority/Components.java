package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ActorRelations;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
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
  /** Decides where components may go among actors whose authority is away from their home. */
  public interface Rule {
    /** Throws if a holder may not be given a new actor of this class. */
    void checkNew(ClassModel component, ActorRecord holder);

    /** Whether a holder may take an actor. If so, it is about to. */
    boolean admits(ActorRecord child, ActorRecord holder);
  }

  /** Without one, only an actor that this world has spawned can be a component. */
  public @Nullable Rule rule;

  public final ReleasedComponents released;
  final ComponentTypes types;

  private final Environment env;
  private final Actors actors;
  private final Families families;
  private final Authority authority;
  private final Context context;
  private final boolean schemaHasAny;
  private final Deque<ActorRecord> changed = new ArrayDeque<>();
  private final Consumer<ActorRecord> scanner = this::scan;
  private final Consumer<ActorRecord> settler = this::takeAsSettled;

  /** The components that their holder has let go, though another may yet turn out to have them. */
  private final List<ActorRecord> dropped = new ArrayList<>();

  /** The holders to look at again, whether or not they changed: {@link Families#doubtful}. */
  private final Set<ActorRecord> doubtful;

  /** Holders whose change has been copied for an {@link Ancestry}, and not yet acted on. */
  private final Set<ActorRecord> noticed = new LinkedHashSet<>();

  /** Holders of a component that is another's. They get it if the other lets go. */
  private final Set<ActorRecord> contenders = new LinkedHashSet<>();

  /** Calls often name what has just been despawned, and must not each search every holder. */
  private final Set<Object> justGone = Collections.newSetFromMap(new IdentityHashMap<>());

  /**
   * False until the dropped components have left their holders, which may end a cycle, or free an
   * actor of another partition.
   */
  private boolean reportsMisfits;

  Components(Environment env, Actors actors, Authority authority) {
    this.env = env;
    this.actors = actors;
    families = authority.families;
    this.authority = authority;
    released = new ReleasedComponents(actors, authority);
    doubtful = families.doubtful;
    types = new ComponentTypes(env.schema);
    context = env.context.fork(new ObjectHandles());
    schemaHasAny = env.schema.classes.stream().anyMatch(model -> model.holdsComponents);
  }

  /** Brings the children of every actor that is awake up to its properties. */
  public void update() {
    adoptEverywhere();
    reportsMisfits = true;
    do {
      releaseDropped();
      recheckDoubtful();
    } while (!dropped.isEmpty() || !doubtful.isEmpty());
    reportsMisfits = false;
    if (!justGone.isEmpty()) {
      justGone.clear();
    }
  }

  /** Brings one family up to its properties at once. */
  public void update(ActorRecord root) {
    if (schemaHasAny) {
      boolean isDoubtful = false;
      for (ActorRecord record : root.family()) {
        scan(record);
        isDoubtful |= doubtful.contains(record);
      }
      adoptAll();
      if (isDoubtful || !dropped.isEmpty()) {
        update();
      }
    }
  }

  /**
   * Takes the families to be right as they are, after every holder has been written from outside.
   */
  public void takeAsSettled() {
    doubtful.clear();
    noticed.clear();
    contenders.clear();
    justGone.clear();
    forEachAwakeHolder(settler);
  }

  /** Brings the children of dormant actors up to their properties too, though no diff would. */
  public void updateDormant() {
    List<ActorRecord> holders = new ArrayList<>();
    for (ClassTable table : actors.tables) {
      for (int row = table.awake(); table.model.holdsComponents && row < table.size(); row++) {
        holders.add(table.record(row));
      }
    }
    holders.stream().filter(ActorRecord::isWrittenHere).forEachOrdered(this::update);
  }

  /** The record of an actor that a call names. A new component is spawned now, not in the send. */
  public @Nullable ActorRecord recordForCall(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    if (record != null
        || !schemaHasAny
        || env.diffing
        || env.isolation != null
        || justGone.contains(actor)) {
      return record;
    }
    adoptEverywhere();
    return actors.recordOf(actor);
  }

  void noteGone(ActorRecord record) {
    if (schemaHasAny && record.source() == null) {
      justGone.add(record.actor());
    }
    contenders.remove(record);
    noticed.remove(record);
  }

  /** Whether a holder's children may differ from what its properties hold. */
  boolean hasChanged(ActorRecord holder) {
    if (holder.isWrittenHere() && copy(holder)) {
      noticed.add(holder);
    }
    return !holder.hasActor() || noticed.contains(holder) || doubtful.contains(holder);
  }

  /** The holders that the next update will act on, in its order. */
  List<ActorRecord> changedHolders() {
    noticed.stream().filter(ActorRecord::isWrittenHere).forEach(this::copy);
    forEachAwakeHolder(this::hasChanged);
    List<ActorRecord> holders = new ArrayList<>();
    for (ActorRecord contender : contenders) {
      // It gets only what another has let go.
      if (lastHeldBy(contender).stream()
          .map(held -> actors.recordOf(held.component()))
          .anyMatch(child -> child == null || noticed.contains(child.parent()))) {
        holders.add(contender);
      }
    }
    holders.addAll(noticed);
    holders.addAll(doubtful);
    holders.removeIf(holder -> !holder.isWrittenHere());
    return holders;
  }

  List<HeldComponent> lastHeldBy(ActorRecord holder) {
    return HeldComponent.of(holder, holder.model(), copiesOf(holder), context);
  }

  /** What an object that is not in the world holds; nothing if the schema lacks its class. */
  List<HeldComponent> heldBy(Object actor, @Nullable ClassModel model) {
    if (model == null) {
      return List.of();
    }
    Rows[] copies = newCopies(model);
    copy(actor, model, copies);
    return HeldComponent.of(null, model, copies, context);
  }

  /** Takes the components out of a family that is being despawned, since they may have moved. */
  void releaseFrom(ActorRecord top) {
    families.recheck(top.holder());
    if (top.children().isEmpty()) {
      return;
    }
    Deque<ActorRecord> going = new ArrayDeque<>(List.of(top));
    for (ActorRecord parent = going.poll(); parent != null; parent = going.poll()) {
      for (ActorRecord child : List.copyOf(parent.children())) {
        if (child.heldAs() != null && child.replica == null) {
          released.add(child, parent.actor);
        } else {
          going.add(child);
        }
      }
    }
  }

  /** Notes the components of an actor just delegated here, before the game can move any. */
  public void adoptReceived(ActorRecord holder) {
    if (holder.model().holdsComponents) {
      copy(holder);
      changed.add(holder);
      adoptAll();
    }
  }

  /** Has a delegated actor adopt what its delegate has put in its component properties. */
  public void adoptDelegated(ActorRecord holder) {
    copy(holder);
    adopt(holder);
  }

  private void adoptEverywhere() {
    forEachAwakeHolder(scanner);
    adoptAll();
  }

  private void forEachAwakeHolder(Consumer<ActorRecord> action) {
    List<ClassTable> tables = actors.tables;
    for (int i = 0; i < tables.size(); i++) {
      ClassTable table = tables.get(i);
      for (int row = 0; table.model.holdsComponents && row < table.awake(); row++) {
        action.accept(table.record(row));
      }
    }
  }

  private void releaseDropped() {
    for (int i = 0; i < dropped.size(); i++) {
      ActorRecord record = dropped.get(i);
      if (record.released() && record.isWrittenHere()) {
        released.add(record, null);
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
    List<ActorRecord> holders = new ArrayList<>(doubtful);
    doubtful.clear();
    for (ActorRecord holder : holders) {
      if (holder.isWrittenHere()) {
        authority.dormancy.markAwake(holder);
        copy(holder);
        changed.add(holder);
      }
    }
    adoptAll();
  }

  private boolean holdsWhatHasGone(ActorRecord holder) {
    return holder.isWrittenHere()
        && lastHeldBy(holder).stream()
            .map(HeldComponent::component)
            .anyMatch(actor -> released.recordOf(actor) != null || justGone.contains(actor));
  }

  private void takeAsSettled(ActorRecord holder) {
    copy(holder);
    for (HeldComponent held : lastHeldBy(holder)) {
      ActorRecord child = actors.recordOf(held.component());
      if (child != null && child.holder() != null && child.holder() != holder) {
        contenders.add(holder);
      }
    }
  }

  private void scan(ActorRecord holder) {
    if (holder.isWrittenHere()
        && (copy(holder) || (!noticed.isEmpty() && noticed.contains(holder)))) {
      changed.add(holder);
    }
  }

  /** Copies a holder's component properties, and returns whether they have changed. */
  private boolean copy(ActorRecord holder) {
    return holder.model().holdsComponents && copy(holder.actor(), holder.model(), copiesOf(holder));
  }

  private boolean copy(Object actor, ClassModel model, Rows[] copies) {
    int changesBefore = context.changes;
    for (LayerView view : model.views) {
      for (Field field : view.layer.componentFields) {
        env.readQuietly(actor, view.layer, field, copies[view.layer.depth], context);
      }
    }
    return context.changes != changesBefore;
  }

  private static Rows[] copiesOf(ActorRecord holder) {
    ActorRelations relations = holder.relations();
    if (relations.componentCopies == null) {
      relations.componentCopies = newCopies(holder.model());
    }
    return relations.componentCopies;
  }

  /** A row for each layer that has component properties. */
  private static Rows[] newCopies(ClassModel model) {
    Rows[] copies = new Rows[model.views.length];
    for (LayerView view : model.views) {
      if (view.layer.componentFields.length > 0) {
        copies[view.layer.depth] = new Rows(view.layer.layout, 1);
      }
    }
    return copies;
  }

  private void adoptAll() {
    if (env.isolation != null && changed.size() > 1) {
      Collection<ActorRecord> sorted = actors.inOrder(changed);
      changed.clear();
      changed.addAll(sorted);
    }
    for (ActorRecord holder = changed.poll(); holder != null; holder = changed.poll()) {
      if (holder.isWrittenHere()) {
        adopt(holder);
      }
    }
  }

  private void adopt(ActorRecord holder) {
    contenders.remove(holder);
    noticed.remove(holder);
    List<ActorRecord> former = new ArrayList<>(holder.children());
    // A delegate says itself what it has despawned.
    former.removeIf(child -> child.heldAs() == null || holder.isDelegated);
    former.forEach(child -> child.relations().released = true);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (HeldComponent held : lastHeldBy(holder)) {
      adopt(holder, held, seen.add(held.component()));
    }
    former.removeIf(child -> !child.released());
    dropped.addAll(former);
  }

  /** A holder may have one component in several places. Only the first adopts it. */
  private void adopt(ActorRecord holder, HeldComponent held, boolean first) {
    Object component = held.component();
    Field field = held.field();
    Partition outer = env.enter(holder.partition());
    try {
      ActorRecord child =
          holder.isDelegated ? actors.recordOf(component) : findOrSpawn(component, holder);
      if (first && child != null) {
        adopt(holder, held.audience(), child);
      }
      if (child != null && child.parent() == holder) {
        child.relations().isTransient = (first || child.isTransient()) && !field.member.isSaved();
      }
    } catch (IllegalArgumentException | IllegalStateException e) {
      if (first) {
        String what = "cannot make a component of what " + field.path + " of " + holder + " holds";
        env.failures.add(holder.isDelegated ? holder.source() : null, what, e);
      }
    } finally {
      env.partition = outer;
    }
  }

  private ActorRecord findOrSpawn(Object component, ActorRecord holder) {
    ActorRecord child = actors.recordOf(component);
    if (child != null) {
      return child;
    }
    List<ActorRecord> restored = released.restore(component, holder);
    restored.forEach(families::recheck);
    if (!restored.isEmpty()) {
      return restored.get(0);
    } else if (rule != null) {
      rule.checkNew(env.schema.require(component.getClass()), holder);
    }
    child = authority.spawn(component, null);
    copy(child);
    if (child.model().holdsComponents) {
      changed.add(child);
    }
    return child;
  }

  private void adopt(ActorRecord holder, Condition audience, ActorRecord child) {
    ActorRecord from = child.holder();
    boolean isSuspect =
        !holder.isDelegated
            && !reportsMisfits
            && (child.partition() != holder.partition() || Families.isAtOrAbove(child, holder));
    if (isSuspect) {
      doubtful.add(holder);
      return;
    } else if (!holder.isDelegated && child.source() == null) {
      child.checkIsIn(holder.partition());
    }
    if (rule != null ? !rule.admits(child, holder) : child.source() != null) {
      if (!holder.isDelegated) {
        contenders.add(holder);
      }
      return;
    }
    if (from != null && from != holder && !child.released() && from.isWrittenHere()) {
      contenders.add(from);
    }
    families.setParent(child, holder, audience);
  }
}
