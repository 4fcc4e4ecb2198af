package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.save.ForeignHandles.Foreign;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.value.Handle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Brings the actors of a load into the world: all of them, or none. */
record Spawner(
    Environment env,
    Actors actors,
    Channels channels,
    NetIds netIds,
    Factories factories,
    Families families,
    Dormancy dormancy,
    FirstValues firstValues,
    Authority authority,
    ChannelDirectory directory,
    Placements placements,
    IdentityRegistry identities) {
  /** Creates the actors, and sets their properties. */
  interface Source<E extends Exception> {
    void build(Batch batch) throws E, SaveException;
  }

  /**
   * Builds the actors and spawns them, or throws and leaves the world as it was. {@link #settle}
   * ends the load.
   *
   * @param channel null for where their headers say
   */
  <E extends Exception> Batch load(
      PlacementTable places, @Nullable ChannelState channel, Source<E> source)
      throws E, SaveException {
    Batch batch = new Batch(env, actors, factories, netIds.room());
    try {
      long spawnsBefore = authority.spawns;
      source.build(batch);
      batch.link();
      // Constructors and setters may spawn, and factories may return any object.
      boolean areUnseen = batch.areAllConstructed && authority.spawns == spawnsBefore;
      install(batch, spawn(batch, channel, areUnseen), channel == null ? places : null);
    } catch (Throwable failure) {
      batch.handBack(failure);
      throw failure;
    }
    return batch;
  }

  /** Leaves one copy of each actor that several saves of a cluster hold, and warns of losses. */
  void settle(Batch batch) {
    boolean anyGoes = identities.hasSuperseded();
    List<ActorRecord> loose = identities.settle(batch.actors);
    if (anyGoes) {
      batch.dropDuplicates(loose);
    }
    batch.skipped.warn(env.warnings);
    if (!batch.hidden.isEmpty()) {
      env.warnings.add(
          "a load has hidden actors whose secret class or property is gone; see LoadResult.hidden");
    }
  }

  /** Returns the records by index, with null for an actor that is not new. */
  private @Nullable ActorRecord[] spawn(
      Batch batch, @Nullable ChannelState channel, boolean areUnseen) throws SaveException {
    env.checkNotDiffing();
    actors.reserve(batch.countsByClass);
    (channel != null ? channel : channels.global(env.partition))
        .reserve(channel != null ? batch.actors.size() : batch.unplacedRoots());
    @Nullable ActorRecord[] spawned = new ActorRecord[batch.headers.size()];
    try {
      for (int i = 0; i < spawned.length; i++) {
        if (batch.isNew.get(i)) {
          int parent = batch.parents.get(i);
          boolean isGlobal =
              channel == null && parent == 0 && batch.headers.get(i).placement() == null;
          ClassModel model = Objects.requireNonNull(batch.models.get(i));
          ChannelState first = isGlobal ? channels.global(env.partition) : channel;
          ActorRecord record =
              areUnseen && model.fixedNetId == 0
                  ? authority.spawnNew(batch.actor(i), model, first)
                  : authority.spawn(batch.actor(i), model, first);
          batch.netIds.add(record.netId);
          record.isLoaded = true;
          spawned[i] = record;
          // A pooled object may have been hidden in its last life.
          channels.setSecrecy(record, null);
          if (parent != 0) {
            ActorRecord known = spawned[parent - 1];
            families.setParent(
                record, known != null ? known : actors.require(batch.actor(parent - 1)));
          }
        }
      }
    } catch (IllegalStateException | IllegalArgumentException e) {
      // No frame has been sent meanwhile, so no peer hears of them.
      Arrays.stream(spawned)
          .filter(Objects::nonNull)
          .forEach(record -> authority.despawn(record.actor()));
      throw new SaveException("cannot spawn the loaded actors: " + e.getMessage(), e);
    }
    actors.indexAttached();
    return spawned;
  }

  /** Without places, the save's channels, cells and dormancy are ignored. */
  private void install(
      Batch batch, @Nullable ActorRecord[] spawned, @Nullable PlacementTable places) {
    if (places != null) {
      places.channels.forEach(directory::restore);
      places.grids.forEach(placements.cells()::restore);
      forEachWithHeader(batch, spawned, this::place);
    }
    ToIntFunction<Handle> netIdOf =
        handle ->
            handle instanceof Foreign foreign
                ? identities.references.netIdOf(foreign.name)
                : batch.netIdOf(handle);
    batch.firstValues.install(actors, factories, firstValues, identities.references, netIdOf);
    // Now, or a component that the game replaces before the next frame would stay as a plain child.
    for (ActorRecord record : spawned) {
      if (record != null && record.parent() == null) {
        authority.components.update(record);
      }
    }
    forEachWithHeader(batch, spawned, (record, header) -> mark(record, header, batch));
    batch.linkForeign(identities.references, netIdOf);
  }

  private static void forEachWithHeader(
      Batch batch, @Nullable ActorRecord[] spawned, BiConsumer<ActorRecord, ActorHeader> action) {
    for (int i = 0; i < spawned.length; i++) {
      ActorRecord record = spawned[i];
      if (record != null && !batch.headers.get(i).isDefault()) {
        action.accept(record, batch.headers.get(i));
      }
    }
  }

  private void place(ActorRecord record, ActorHeader header) {
    if (header.placement() != null && record.parent() == null) {
      placements.apply(header.placement(), record);
    }
    if (header.dormant() != null) {
      dormancy.setDormant(record.actor(), header.dormant());
    }
  }

  /** A secret component that no property has taken in again stays as secret as it was. */
  private void mark(ActorRecord record, ActorHeader header, Batch batch) {
    Condition secrecy =
        Secrecy.narrower(header.secrecy(), record.heldAs() == null ? header.heldAs() : null);
    if (secrecy != null) {
      channels.setSecrecy(record, secrecy);
      batch.hidden.add(record.actor());
    }
    ActorIdentity identity = header.identity();
    if (identity != null && batch.abroad != null) {
      identities.loadedAtBorder(record, identity, batch.abroad.contains(identity.key()));
    } else if (identity != null) {
      identities.loaded(record, identity);
    }
  }
}
