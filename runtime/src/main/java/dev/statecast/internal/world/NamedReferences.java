package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Loaded references whose targets are in other servers' saves. Until a target's {@linkplain Census
 * name} is found, here or at a sibling, its holders refer to a placeholder: a NetId of connection 0
 * that no class has.
 */
public final class NamedReferences {
  private static final long FIRST_PAUSE_NANOS = 250_000_000;
  private static final long LONGEST_PAUSE_NANOS = 60_000_000_000L;

  private record Property(ClassModel layer, Field field) {}

  private final Engine engine;

  /** The properties that have placeholders. */
  private final Map<Entry, Set<Property>> holders = new LinkedHashMap<>();

  /** The keys of the superseded copies, for the holders that were crossing when those went. */
  private final Lately<UUID> superseded;

  private final Map<UUID, Integer> placeholders = new HashMap<>();
  private final Map<Integer, UUID> names = new HashMap<>();
  private final Set<UUID> sought = new LinkedHashSet<>();

  /** What has been found since the last {@link #resolve}. */
  private final Map<UUID, Integer> found = new HashMap<>();

  private int lastPlaceholder = NetId.MAX_COUNTER + 1;
  private boolean hasNews;
  private long pauseNanos;
  private long nextSeekNanos;

  NamedReferences(Engine engine) {
    this.engine = engine;
    superseded = new Lately<>(engine);
  }

  static void writeName(WireWriter out, Map.Entry<Integer, UUID> byNetId) {
    out.varint(byNetId.getKey());
    Note.writeKey(out, byNetId.getValue());
  }

  /** The NetId of the actor with a name, or a placeholder; 0 if there are none left. */
  public int netIdOf(UUID name) {
    Entry own = engine.census.find(name);
    Integer known = own != null ? Integer.valueOf(own.netId) : found.get(name);
    UUID later = known == null ? null : superseded.get(known);
    if (later != null && own == null) {
      // The answer came from a copy that has given way since.
      found.remove(name);
      return netIdOf(later);
    } else if (known != null) {
      return known;
    } else if (name.getMostSignificantBits() == 0) {
      int fixed = (int) name.getLeastSignificantBits();
      return isFixed(fixed) ? fixed : NetId.NONE;
    }
    if (!placeholders.containsKey(name)) {
      do {
        lastPlaceholder = Math.max(lastPlaceholder - 1, NetId.NONE);
      } while (isFixed(lastPlaceholder));
      if (lastPlaceholder == NetId.NONE) {
        return NetId.NONE;
      }
      placeholders.put(name, lastPlaceholder);
      names.put(lastPlaceholder, name);
    }
    if (sought.add(name)) {
      seekAgain();
    }
    return placeholders.getOrDefault(name, NetId.NONE);
  }

  /**
   * Sets a property of an own actor.
   *
   * @param netIds gives the NetId for each handle in the value, or 0
   */
  public void write(
      Entry holder, ClassModel layer, Field field, Rows value, ToIntFunction<Handle> netIds) {
    write(holder, layer, field, value, netIds, Renumbering.context(engine));
  }

  private void write(
      Entry holder,
      ClassModel layer,
      Field field,
      Rows value,
      ToIntFunction<Handle> netIds,
      Context context) {
    Rows renumbered = Renumbering.apply(value, field, netIds, context);
    try {
      RowCursor.of(renumbered, context).writeTo(holder.actor(), layer.layer, field.index);
    } catch (Throwable thrown) {
      engine.failures.add("cannot write " + field.path + " of " + holder, thrown);
      return;
    }
    engine.absentReferences.keep(holder, layer, field, renumbered, 0);
    engine.dormancy.rouse(holder);
    if (Renumbering.refersTo(renumbered, field, names::containsKey, context)) {
      await(holder, new Property(layer, field));
    }
  }

  /** Sets a property's {@linkplain FirstValues first value}. Otherwise as {@link #write}. */
  public void writeFirst(
      Entry holder, ClassModel layer, Field field, Rows value, ToIntFunction<Handle> netIds) {
    Context context = Renumbering.context(engine);
    Rows renumbered = Renumbering.apply(value, field, netIds, context);
    FirstValues.write(engine, holder, layer, field, renumbered);
    if (Renumbering.refersTo(renumbered, field, names::containsKey, context)) {
      await(holder, new Property(layer, field));
    }
  }

  /** Null if it is neither a placeholder nor a superseded copy's NetId. */
  @Nullable UUID nameOf(int netId) {
    UUID name = names.isEmpty() ? null : names.get(netId);
    return name != null || superseded.netIds().isEmpty() ? name : superseded.get(netId);
  }

  void noteFound(UUID name, int netId) {
    if (sought.remove(name)) {
      found.put(name, netId);
      hasNews = true;
    }
  }

  /** An own actor is about to give way to its copy on another server. */
  void redirect(UUID key, int netId) {
    found.put(key, netId);
    hasNews = true;
  }

  /**
   * Turns the references to actors that are going into ones to their other copies.
   *
   * @param keys by NetId
   */
  void replace(Map<Integer, UUID> keys, Set<Entry> going) {
    if (engine.cluster != null) {
      keys.forEach(superseded::put);
    }
    for (Entry holder : engine.actors.entries()) {
      if (!going.contains(holder)) {
        rename(holder, keys::get);
      }
    }
  }

  /** A server has been replaced, and the actors that went with it may come back from its save. */
  void awaitActorsOf(Sibling replaced) {
    IntFunction<@Nullable UUID> nameIfGone =
        netId -> {
          Entry target = engine.actors.entry(netId);
          Peer source = target == null ? null : target.source();
          boolean isGone =
              target == null || (!target.lent && source != null && source.closeReason() != null);
          return isGone && NetId.connectionId(netId) == replaced.id
              ? engine.census.nameOf(netId)
              : null;
        };
    engine.actors.entries().forEach(holder -> rename(holder, nameIfGone));
  }

  /** The names of the placeholders in an actor's references. */
  Map<Integer, UUID> awaitedBy(Entry holder) {
    Map<Integer, UUID> awaited = new HashMap<>();
    for (Property property : holders.getOrDefault(holder, Set.of())) {
      change(
          holder,
          property,
          netId -> {
            if (names.containsKey(netId)) {
              awaited.put(netId, names.get(netId));
            }
            return netId;
          });
    }
    return awaited;
  }

  /**
   * @param awaited the placeholders of the server that the actor comes from
   */
  void arrived(Entry holder, Map<Integer, UUID> awaited) {
    holders.remove(holder);
    if (!awaited.isEmpty() || !superseded.netIds().isEmpty()) {
      rename(
          holder, netId -> awaited.containsKey(netId) ? awaited.get(netId) : superseded.get(netId));
    }
  }

  /** Puts what has been found in place of its placeholders. */
  void resolve() {
    if (!hasNews) {
      return;
    }
    hasNews = false;
    sought.clear();
    for (Entry holder : new ArrayList<>(holders.keySet())) {
      if (holder.lent && holder.isPresent()) {
        sought.addAll(placeholders.keySet());
      } else {
        holders.remove(holder);
        rename(holder, this::nameOf);
      }
    }
    found.clear();
    if (holders.isEmpty()) {
      placeholders.clear();
      names.clear();
      lastPlaceholder = NetId.MAX_COUNTER + 1;
    }
  }

  void seekAgain() {
    pauseNanos = FIRST_PAUSE_NANOS;
    nextSeekNanos = 0;
  }

  /** Asks ever more rarely: the target may be crossing, but it may also be dead. */
  void seek(Membership cluster) {
    if (!superseded.netIds().isEmpty()) {
      superseded.expire();
    }
    if (!sought.isEmpty() && engine.nowNanos >= nextSeekNanos) {
      nextSeekNanos = engine.nowNanos + pauseNanos;
      pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
      cluster.siblings.values().forEach(each -> each.tellEach(Note.SOUGHT, sought, Note::writeKey));
    }
  }

  /** Points each of an own actor's references that has a name at the actor of that name. */
  private void rename(Entry holder, IntFunction<@Nullable UUID> nameOf) {
    if (!holder.isWrittenHere()) {
      return;
    }
    for (LayerView view : holder.model().views) {
      for (Field field : view.layer.referenceFields) {
        // The other copy of a component has a holder of its own.
        Property property = new Property(view.layer, field);
        boolean follows = !view.layer.isComponent(field);
        change(
            holder,
            property,
            netId -> {
              UUID name = nameOf.apply(netId);
              return name == null ? netId : follows ? netIdOf(name) : NetId.NONE;
            });
      }
    }
  }

  private void await(Entry holder, Property property) {
    holders.computeIfAbsent(holder, same -> new LinkedHashSet<>()).add(property);
  }

  private void change(Entry holder, Property property, IntUnaryOperator next) {
    Context context = Renumbering.context(engine);
    Field field = property.field;
    ToIntFunction<Handle> netIds = handle -> next.applyAsInt(handle.netId);
    if (FirstValues.has(holder, property.layer, field)) {
      Rows first = new Rows(property.layer.layout, 1);
      FirstValues.read(holder, property.layer, field, first, context);
      if (isToChange(holder, property, first, next, context)) {
        writeFirst(holder, property.layer, field, first, netIds);
      }
    }
    Rows value = new Rows(property.layer.layout, 1);
    boolean[] hasArray = {false};
    context.onCopy = copied -> hasArray[0] |= copied.getClass().isArray();
    try {
      engine.absentReferences.read(holder, property.layer, field, value, 0, context);
    } catch (Throwable thrown) {
      // The diff and a save read the same property, and report it.
      Failures.rethrowIfFatal(thrown);
      return;
    }
    if (isToChange(holder, property, value, next, context)) {
      // A component that has gone leaves no gap, unless the game keeps its components in slots.
      context.omitsAbsent =
          property.layer.isComponent(field) && context.nullReferences == 0 && !hasArray[0];
      write(holder, property.layer, field, value, netIds, context);
    }
  }

  /** A value that stays as it is goes on awaiting its placeholders. */
  private boolean isToChange(
      Entry holder, Property property, Rows value, IntUnaryOperator next, Context context) {
    Field field = property.field;
    if (Renumbering.refersTo(value, field, netId -> next.applyAsInt(netId) != netId, context)) {
      return true;
    } else if (Renumbering.refersTo(value, field, names::containsKey, context)) {
      await(holder, property);
    }
    return false;
  }

  private boolean isFixed(int netId) {
    return netId != NetId.NONE
        && engine.schema.classes.stream().anyMatch(model -> model.fixedNetId == netId);
  }
}
