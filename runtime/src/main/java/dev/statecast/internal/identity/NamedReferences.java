package dev.statecast.internal.identity;

import dev.statecast.NetId;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.Context;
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
 * Loaded references whose targets are in other servers' saves. Until a target is found by its
 * {@linkplain IdentityRegistry name}, here or on another server, its holders refer to a
 * placeholder: a NetId of connection 0 that no class has.
 */
public final class NamedReferences {
  /** Backs off, since a target that is not found may be migrating but may also be dead. */
  final RetryTimer seeks;

  private final Environment env;
  private final Actors actors;
  private final Dormancy dormancy;
  private final AbsentReferences absentReferences;
  private final FirstValues firstValues;
  private final IdentityRegistry identities;

  /** The properties that have placeholders. */
  private final Map<ActorRecord, Set<ActorProperty>> holders = new LinkedHashMap<>();

  /** The keys of the superseded copies, for the holders that were migrating when those went. */
  private final ExpiringMap<UUID> superseded;

  private final Map<UUID, Integer> placeholders = new HashMap<>();
  private final Map<Integer, UUID> names = new HashMap<>();
  private final Set<UUID> sought = new LinkedHashSet<>();

  /** The NetIds that have been found since the last {@link #resolve}. */
  private final Map<UUID, Integer> found = new HashMap<>();

  private int lastPlaceholder = NetId.MAX_COUNTER + 1;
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
    Integer known = found.get(name);
    UUID later = known == null ? null : superseded.get(known);
    if (own != null) {
      return own.netId;
    } else if (later != null) {
      // The answer came from a copy that has been superseded since.
      found.remove(name);
      return netIdOf(later);
    } else if (known != null) {
      return known;
    } else if (name.getMostSignificantBits() == 0) {
      int fixed = (int) name.getLeastSignificantBits();
      return isFixed(fixed) ? fixed : NetId.NONE;
    }
    Integer placeholder = placeholders.computeIfAbsent(name, this::newPlaceholder);
    if (placeholder != null && sought.add(name)) {
      seeks.reset();
    }
    return placeholder == null ? NetId.NONE : placeholder;
  }

  /** Sets a property of an own actor. The function gives each reference its NetId, or 0. */
  public void write(ActorProperty property, Rows value, ToIntFunction<Handle> netIds) {
    write(property, value, netIds, newContext());
  }

  private void write(
      ActorProperty property, Rows value, ToIntFunction<Handle> netIds, Context context) {
    Rows renumbered = Renumbering.apply(value, property.field(), netIds, context);
    try {
      property.write(property.in(renumbered), context);
    } catch (Throwable thrown) {
      env.failures.add("cannot write " + property, thrown);
      return;
    }
    absentReferences.keep(property, property.in(renumbered));
    dormancy.markAwake(property.holder());
    awaitPlaceholders(property, renumbered, context);
  }

  /** Sets a property's {@linkplain FirstValues first value}. Otherwise as {@link #write}. */
  public void writeFirst(ActorProperty property, Rows value, ToIntFunction<Handle> netIds) {
    Context context = newContext();
    Rows renumbered = Renumbering.apply(value, property.field(), netIds, context);
    firstValues.write(property, renumbered);
    awaitPlaceholders(property, renumbered, context);
  }

  /** Null if it is neither a placeholder nor a superseded copy's NetId. */
  @Nullable UUID nameOf(int netId) {
    UUID name = names.isEmpty() ? null : names.get(netId);
    return name != null || superseded.netIds().isEmpty() ? name : superseded.get(netId);
  }

  void noteFound(UUID name, int netId) {
    if (sought.remove(name)) {
      redirect(name, netId);
    }
  }

  /** Has the next {@link #resolve} point the references that await a name at a NetId. */
  void redirect(UUID name, int netId) {
    found.put(name, netId);
    hasNews = true;
  }

  /** Points references to superseded copies, whose keys are given by NetId, at the later ones. */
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
        id -> NetId.connectionId(id) == replaced.id && isGone(id) ? identities.nameOf(id) : null;
    actors.records().forEach(holder -> rename(holder, nameIfGone));
  }

  /** By placeholder, the names that an actor's references await. */
  public Map<Integer, UUID> awaitedBy(ActorRecord holder) {
    Map<Integer, UUID> awaited = new HashMap<>();
    IntUnaryOperator collect =
        netId -> {
          awaited.computeIfAbsent(netId, names::get);
          return netId;
        };
    holders.getOrDefault(holder, Set.of()).forEach(property -> change(property, collect));
    return awaited;
  }

  /** Takes over the references of an actor that has migrated here, with its {@link #awaitedBy}. */
  public void arrived(ActorRecord holder, Map<Integer, UUID> awaited) {
    holders.remove(holder);
    if (!awaited.isEmpty() || !superseded.netIds().isEmpty()) {
      rename(holder, id -> awaited.containsKey(id) ? awaited.get(id) : superseded.get(id));
    }
  }

  /** Puts the actors that have been found in place of their placeholders. */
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

  void seek(ServerSet<?> cluster) {
    superseded.expire();
    if (!sought.isEmpty() && seeks.tryNow()) {
      cluster.tellAllEach(ClusterMessage.SOUGHT, sought, WireWriter::uuid);
    }
  }

  private @Nullable Integer newPlaceholder(UUID name) {
    do {
      lastPlaceholder = Math.max(lastPlaceholder - 1, NetId.NONE);
    } while (isFixed(lastPlaceholder));
    if (lastPlaceholder == NetId.NONE) {
      return null;
    }
    names.put(lastPlaceholder, name);
    return lastPlaceholder;
  }

  /** Points each of an own actor's references that has a name at the actor of that name. */
  private void rename(ActorRecord holder, IntFunction<@Nullable UUID> nameOf) {
    if (!holder.isWrittenHere()) {
      return;
    }
    for (ActorProperty property : ActorProperty.references(holder)) {
      // The other copy of a component has a holder of its own.
      boolean follows = !property.layer().isComponent(property.field());
      change(
          property,
          netId -> {
            UUID name = nameOf.apply(netId);
            return name == null ? netId : follows ? netIdOf(name) : NetId.NONE;
          });
    }
  }

  /** Maps the NetIds in a property's value and in its first value. */
  private void change(ActorProperty property, IntUnaryOperator next) {
    Context context = newContext();
    ToIntFunction<Handle> netIds = handle -> next.applyAsInt(handle.netId);
    if (property.hasFirstValue()) {
      Rows first = new Rows(property.layer().layout, 1);
      property.readFirstValue(first, context);
      if (changes(property, first, next, context)) {
        writeFirst(property, first, netIds);
      }
    }
    Rows value = new Rows(property.layer().layout, 1);
    boolean[] hasArray = {false};
    context.onCopy = copied -> hasArray[0] |= copied.getClass().isArray();
    try {
      absentReferences.read(property, value, context);
    } catch (Throwable thrown) {
      // The diff and a save read the same property, and report it.
      Failures.rethrowIfFatal(thrown);
      return;
    }
    if (changes(property, value, next, context)) {
      // A component that has gone leaves no gap, unless the game keeps its components in slots.
      boolean hasSlots = context.nullReferences != 0 || hasArray[0];
      context.omitsAbsent = !hasSlots && property.layer().isComponent(property.field());
      write(property, value, netIds, context);
    }
  }

  /** A value that stays as it is goes on awaiting its placeholders. */
  private boolean changes(
      ActorProperty property, Rows value, IntUnaryOperator next, Context context) {
    if (Renumbering.refersTo(value, property.field(), id -> next.applyAsInt(id) != id, context)) {
      return true;
    }
    awaitPlaceholders(property, value, context);
    return false;
  }

  private void awaitPlaceholders(ActorProperty property, Rows value, Context context) {
    if (Renumbering.refersTo(value, property.field(), names::containsKey, context)) {
      holders.computeIfAbsent(property.holder(), same -> new LinkedHashSet<>()).add(property);
    }
  }

  private boolean isGone(int netId) {
    ActorRecord target = actors.record(netId);
    Remote source = target == null || target.isDelegated ? null : target.source();
    return target == null || (source != null && source.closeReason() != null);
  }

  private boolean isFixed(int netId) {
    return netId != NetId.NONE
        && env.schema.classes.stream().anyMatch(it -> it.fixedNetId == netId);
  }

  /** For values whose references are this world's NetIds. */
  private Context newContext() {
    Context context = env.context.fork(new NetIdHandles(actors));
    context.keepsKinds = true;
    return context;
  }
}
