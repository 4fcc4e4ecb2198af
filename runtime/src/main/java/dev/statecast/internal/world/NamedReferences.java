package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.Cursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntPredicate;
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

  /** The properties of one actor that have placeholders. */
  private record Waiting(Set<Property> properties, long sinceNanos) {}

  private final Engine engine;
  private final Map<Entry, Waiting> holders = new HashMap<>();
  private final Map<UUID, Integer> placeholders = new HashMap<>();
  private final Map<Integer, UUID> names = new HashMap<>();
  private final Set<UUID> sought = new LinkedHashSet<>();

  /** What has been found since the last {@link #resolve}. */
  private final Map<UUID, Integer> found = new HashMap<>();

  private int lastPlaceholder = NetId.MAX_COUNTER + 1;
  private long pauseNanos;
  private long nextSeekNanos;

  NamedReferences(Engine engine) {
    this.engine = engine;
  }

  /** The NetId of the actor with a name, or a placeholder; 0 if there are none left. */
  public int netIdOf(UUID name) {
    Entry own = engine.census.find(name);
    Integer known = own != null ? Integer.valueOf(own.netId) : found.get(name);
    if (known != null) {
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
      seekAgain();
    }
    sought.add(name);
    return placeholders.getOrDefault(name, NetId.NONE);
  }

  /**
   * Sets a property of an own actor.
   *
   * @param netIds gives the NetId for each handle in the value, or 0
   */
  public void write(
      Entry holder, ClassModel layer, Field field, Rows value, ToIntFunction<Handle> netIds) {
    Context context = Renumbering.context(engine);
    Rows renumbered = Renumbering.apply(value, field, netIds, context);
    try {
      Cursor.of(renumbered, context).writeTo(holder.actor(), layer.layer, field.index);
    } catch (Throwable thrown) {
      engine.failures.add("cannot write " + field.path + " of " + holder, thrown);
      return;
    }
    engine.absentReferences.keep(holder, layer, field, renumbered, 0);
    engine.dormancy.rouse(holder);
    if (Renumbering.refersTo(renumbered, field, names::containsKey, context)) {
      holders
          .computeIfAbsent(holder, same -> new Waiting(new LinkedHashSet<>(), engine.nowNanos))
          .properties
          .add(new Property(layer, field));
    }
  }

  /** Null if it is no placeholder. */
  @Nullable UUID nameOf(int netId) {
    return names.isEmpty() ? null : names.get(netId);
  }

  void noteFound(UUID name, int netId) {
    if (sought.remove(name)) {
      found.put(name, netId);
    }
  }

  /** An own actor is about to give way to its copy on another server. */
  void redirect(UUID key, int netId) {
    found.put(key, netId);
  }

  /**
   * Turns the references to actors that are going into ones to their other copies.
   *
   * @param keys by NetId
   */
  void moveAway(Map<Integer, UUID> keys, Set<Entry> going) {
    for (Entry holder : engine.actors.entries()) {
      if (holder.replica == null && holder.hasActor() && !going.contains(holder)) {
        for (LayerView view : holder.model().views) {
          for (Field field : view.layer.referenceFields) {
            // The other copy of a component has a holder of its own.
            boolean follows = !Arrays.asList(view.layer.componentFields).contains(field);
            change(
                holder,
                new Property(view.layer, field),
                keys::containsKey,
                netId -> follows ? netIdOf(keys.getOrDefault(netId, Note.NOBODY)) : NetId.NONE);
          }
        }
      }
    }
  }

  /** Puts what has been found in place of its placeholders. */
  void resolve() {
    if (found.isEmpty()) {
      return;
    }
    sought.clear();
    for (Entry holder : new ArrayList<>(holders.keySet())) {
      if (holder.lent && holder.isPresent()) {
        sought.addAll(placeholders.keySet());
      } else {
        replacePlaceholders(holder, netId -> netIdOf(names.getOrDefault(netId, Note.NOBODY)));
      }
    }
    found.clear();
    if (holders.isEmpty()) {
      placeholders.clear();
      names.clear();
      lastPlaceholder = NetId.MAX_COUNTER + 1;
    }
  }

  /** Whether an actor should not cross yet, since an answer may be on its way. */
  boolean isAwaitedBy(Entry holder) {
    Waiting waiting = holders.get(holder);
    return waiting != null
        && engine.nowNanos - waiting.sinceNanos < engine.limits.callTimeout().toNanos();
  }

  /** A placeholder means nothing to another server. */
  void giveUp(Entry holder) {
    replacePlaceholders(holder, netId -> NetId.NONE);
  }

  void seekAgain() {
    pauseNanos = FIRST_PAUSE_NANOS;
    nextSeekNanos = 0;
  }

  /** Asks ever more rarely: the target may be crossing, but it may also be dead. */
  void seek(Membership cluster) {
    if (!sought.isEmpty() && engine.nowNanos >= nextSeekNanos) {
      nextSeekNanos = engine.nowNanos + pauseNanos;
      pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
      cluster.siblings.values().forEach(each -> each.tellEach(Note.SOUGHT, sought, Note::writeKey));
    }
  }

  private void replacePlaceholders(Entry holder, IntUnaryOperator replacement) {
    Waiting waiting = holders.get(holder);
    if (waiting == null) {
      return;
    }
    List<Property> properties = new ArrayList<>(waiting.properties);
    waiting.properties.clear();
    if (holder.isPresent() && holder.replica == null && holder.hasActor()) {
      for (Property property : properties) {
        if (change(holder, property, names::containsKey, replacement)) {
          waiting.properties.add(property);
        }
      }
    }
    if (waiting.properties.isEmpty()) {
      holders.remove(holder);
    }
  }

  /** Returns whether a chosen reference has stayed as it was. */
  private boolean change(
      Entry holder, Property property, IntPredicate chosen, IntUnaryOperator replacement) {
    Context context = Renumbering.context(engine);
    Field field = property.field;
    Rows value = new Rows(property.layer.layout, 1);
    try {
      engine.absentReferences.read(holder, property.layer, field, value, 0, context);
    } catch (Throwable thrown) {
      // The diff and a save read the same property, and report it.
      Failures.rethrowIfFatal(thrown);
      return false;
    }
    IntUnaryOperator next = netId -> chosen.test(netId) ? replacement.applyAsInt(netId) : netId;
    if (Renumbering.refersTo(value, field, netId -> next.applyAsInt(netId) != netId, context)) {
      write(holder, property.layer, field, value, handle -> next.applyAsInt(handle.netId));
      return false;
    }
    return Renumbering.refersTo(value, field, chosen, context);
  }

  private boolean isFixed(int netId) {
    return netId != NetId.NONE
        && engine.schema.classes.stream().anyMatch(model -> model.fixedNetId == netId);
  }
}
