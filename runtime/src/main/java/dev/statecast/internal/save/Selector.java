package dev.statecast.internal.save;

import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Ancestry;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.value.Handle;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Chooses the actors of a save, and says where each root is. */
record Selector(
    Environment env,
    Actors actors,
    Components components,
    Ancestry ancestry,
    AbsentReferences absentReferences,
    ChannelDirectory directory,
    Placements placements,
    IdentityRegistry identities) {
  /** The function gives what stands for a reference to any other actor, by its NetId. */
  Selection family(ActorRecord root, IntFunction<@Nullable Handle> outside) {
    components.update(root);
    return new Selection(env, actors, absentReferences, null, 1, outside)
        .addFamily(root, placementOf(root));
  }

  /** A family that is crossing to another server. */
  Selection departure(ActorRecord root) {
    return identified(1, /* namesOwn= */ true).addFamily(root, placements.of(root));
  }

  /** The current partition's own actors, with its channels and grids. */
  Selection world() {
    components.update();
    components.updateDormant();
    List<ActorRecord> all =
        env.partition == null ? actors.records() : List.copyOf(Actors.in(env.partition));
    Selection selection = identified(all.size(), /* namesOwn= */ false);
    directory.describeChannels().forEach(selection.places::add);
    placements.cells().describe().forEach(selection.places::add);
    for (ActorRecord record : all) {
      if (record.isAtHome()
          && record.parent() == null
          && record.hasActor()
          && record.partition() == env.partition) {
        selection.addFamily(record, placements.of(record));
      }
    }
    selection.handovers = identities.backups.toSave().toBytes();
    return selection;
  }

  /** Its actors have their identities, and refer to those outside it by name. */
  private Selection identified(int expectedSize, boolean namesOwn) {
    ForeignHandles foreign = new ForeignHandles();
    IntFunction<@Nullable Handle> byName =
        netId -> {
          ActorRecord record = actors.record(netId);
          UUID name =
              record == null || namesOwn || !record.isAtHome() ? identities.nameOf(netId) : null;
          return name == null ? null : foreign.of(name);
        };
    return new Selection(env, actors, absentReferences, identities, expectedSize, byName);
  }

  /** An actor that is saved without the parent which hid it must not load where others look. */
  private @Nullable Placement placementOf(ActorRecord record) {
    Ancestry.Inherited inherited = ancestry.of(record.actor());
    if (inherited.secrecy() != null) {
      return Placement.NOWHERE;
    }
    return record.isAtHome() || actors.isMine(record.actor())
        ? placements.of(Objects.requireNonNull(inherited.root()))
        : null;
  }
}
