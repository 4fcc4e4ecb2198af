package dev.statecast.internal.identity;

import dev.statecast.NetId;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.time.Duration;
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
 * Loaded references whose targets are in other servers' saves. Until a target's {@linkplain
 * IdentityRegistry name} is found, here or at a sibling, its holders refer to a placeholder: a
 * NetId of connection 0 that no class has.
 */
public final class NamedReferences {

  private record Property(ClassModel layer, Field field) {}

  private final Environment env;
  private final Actors actors;
  private final Dormancy dormancy;
  private final AbsentReferences absentReferences;
  private final FirstValues firstValues;
  private final IdentityRegistry identities;

  /** The properties that have placeholders. */
  private final Map<ActorRecord, Set<Property>> holders = new LinkedHashMap<>();

  /** The keys of the superseded copies, for the holders that were crossing when those went. */
  private final ExpiringMap<UUID> superseded;

  private final Map<UUID, Integer> placeholders = new HashMap<>();
  private final Map<Integer, UUID> names = new HashMap<>();
  private final Set<UUID> sought = new LinkedHashSet<>();

  /** What has been found since the last {@link #resolve}. */
  private final Map<UUID, Integer> found = new HashMap<>();

  private int lastPlaceholder = NetId.MAX_COUNTER + 1;
  private final RetryTimer seeks;
  private boolean hasNews;

  NamedReferences(
      Environment env,
      Actors actors,
      Dormancy dormancy,
      AbsentReferences absentReferences,
      FirstValues firstValues,
      IdentityRegistry identities) {
    this.env = env;
    this.actors = actors;
    this.dormancy = dormancy;
    this.absentReferences = absentReferences;
    this.firstValues = firstValues;
    this.identities = identities;
    superseded = new ExpiringMap<>(env);
    seeks = new RetryTimer(env, Duration.ofMillis(250), Duration.ofMinutes(1));
  }

  public static void writeName(WireWriter out, Map.Entry<Integer, UUID> byNetId) {
    out.varint(byNetId.getKey());
    out.uuid(byNetId.getValue());
  }

  /** The NetId of the actor with a name, or a placeholder; 0 if there are none left. */
  public int netIdOf(UUID name) {
    ActorRecord own = identities.find(name);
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
      ActorRecord holder, ClassModel layer, Field field, Rows value, ToIntFunction<Handle> netIds) {
    write(holder, layer, field, value, netIds, newContext());
  }

  private void write(
      ActorRecord holder,
      ClassModel layer,
      Field field,
      Rows value,
      ToIntFunction<Handle> netIds,
      Context context) {
    Rows renumbered = Renumbering.apply(value, field, netIds, context);
    try {
      RowCursor.of(renumbered, context).writeTo(holder.actor(), layer.layer, field.index);
    } catch (Throwable thrown) {
      env.failures.add("cannot write " + field.path + " of " + holder, thrown);
      return;
    }
    ActorProperty property = new ActorProperty(holder, layer, field);
    absentReferences.keep(property, property.in(renumbered));
    dormancy.markAwake(holder);
    if (Renumbering.refersTo(renumbered, field, names::containsKey, context)) {
      await(holder, new Property(layer, field));
    }
  }

  /** Sets a property's {@linkplain FirstValues first value}. Otherwise as {@link #write}. */
  public void writeFirst(
      ActorRecord holder, ClassModel layer, Field field, Rows value, ToIntFunction<Handle> netIds) {
    Context context = newContext();
    Rows renumbered = Renumbering.apply(value, field, netIds, context);
    firstValues.write(new ActorProperty(holder, layer, field), renumbered);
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
  void replace(Map<Integer, UUID> keys, Set<ActorRecord> going) {
    if (identities.servers != null) {
      keys.forEach(superseded::put);
    }
    for (ActorRecord holder : actors.records()) {
      if (!going.contains(holder)) {
        rename(holder, keys::get);
      }
    }
  }

  /** A server has been replaced, and the actors that went with it may come back from its save. */
  public void awaitActorsOf(OtherServer replaced) {
    IntFunction<@Nullable UUID> nameIfGone =
        netId -> {
          ActorRecord target = actors.record(netId);
          Remote source = target == null ? null : target.source();
          boolean isGone =
              target == null
                  || (!target.isDelegated && source != null && source.closeReason() != null);
          return isGone && NetId.connectionId(netId) == replaced.id
              ? identities.nameOf(netId)
              : null;
        };
    actors.records().forEach(holder -> rename(holder, nameIfGone));
  }

  /** The names of the placeholders in an actor's references. */
  public Map<Integer, UUID> awaitedBy(ActorRecord holder) {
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
   * Takes over the unresolved references of an actor that has migrated here.
   *
   * @param awaited the placeholders of the server that the actor comes from
   */
  public void arrived(ActorRecord holder, Map<Integer, UUID> awaited) {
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
    for (ActorRecord holder : new ArrayList<>(holders.keySet())) {
      if (holder.isDelegated && holder.isPresent()) {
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
    seeks.reset();
  }

  /** Asks ever more rarely: the target may be crossing, but it may also be dead. */
  void seek(ServerSet<?> cluster) {
    if (!superseded.netIds().isEmpty()) {
      superseded.expire();
    }
    if (!sought.isEmpty() && seeks.tryNow()) {
      cluster
          .others
          .values()
          .forEach(each -> each.tellEach(ClusterMessage.SOUGHT, sought, WireWriter::uuid));
    }
  }

  /** Points each of an own actor's references that has a name at the actor of that name. */
  private void rename(ActorRecord holder, IntFunction<@Nullable UUID> nameOf) {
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

  private void await(ActorRecord holder, Property property) {
    holders.computeIfAbsent(holder, same -> new LinkedHashSet<>()).add(property);
  }

  private void change(ActorRecord holder, Property property, IntUnaryOperator next) {
    Context context = newContext();
    Field field = property.field;
    ToIntFunction<Handle> netIds = handle -> next.applyAsInt(handle.netId);
    ActorProperty held = new ActorProperty(holder, property.layer, field);
    if (held.hasFirstValue()) {
      Rows first = new Rows(property.layer.layout, 1);
      held.readFirstValue(first, context);
      if (isToChange(holder, property, first, next, context)) {
        writeFirst(holder, property.layer, field, first, netIds);
      }
    }
    Rows value = new Rows(property.layer.layout, 1);
    boolean[] hasArray = {false};
    context.onCopy = copied -> hasArray[0] |= copied.getClass().isArray();
    try {
      absentReferences.read(held, value, context);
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
      ActorRecord holder, Property property, Rows value, IntUnaryOperator next, Context context) {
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
        && env.schema.classes.stream().anyMatch(model -> model.fixedNetId == netId);
  }

  /** For values whose references are this world's NetIds. */
  private Context newContext() {
    Context context = new Context(new NetIdHandles(actors), env.limits);
    context.keepsKinds = true;
    return context;
  }
}
