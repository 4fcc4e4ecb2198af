package dev.statecast.internal.identity;

import static dev.statecast.internal.identity.ActorIdentity.orBlank;
import static dev.statecast.internal.identity.ActorIdentity.readKeys;

import dev.statecast.NetId;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cluster's actors by name, and keeps only the latest {@link Revision} of one that several
 * saves hold. Only an actor that has migrated can supersede a copy, so servers claim only those.
 *
 * <p>A name is an actor's key or an alias. An alias is a NetId with the incarnation of the server
 * that gave it out, so a server can work it out for a replica too.
 */
public final class IdentityRegistry implements ActorHook {
  private static final int MIN_PURGE_SIZE = 1024;

  /** A real incarnation is odd. */
  private static final long UNKNOWN_INCARNATION = 2;

  /** Another server says that it has a copy of an actor. */
  private record Claim(Revision revision, int netId, List<UUID> ended) {
    boolean supersedes(ActorRecord record) {
      int order = revision.compareWith(orBlank(record).revision());
      return order != 0 ? order > 0 : netId < record.netId;
    }
  }

  public final MigrationBackups backups;
  public final NamedReferences references;

  /** Null unless this world is a server of a cluster. */
  public @Nullable ServerSet<?> servers;

  private final Environment env;
  private final Actors actors;

  /** Actors that have gone stay until the next purge. */
  private final Map<UUID, ActorRecord> byName = new HashMap<>();

  /** The claims that came before this server's game was set up, which is when it loads. */
  private final Map<UUID, Claim> earlyClaims = new HashMap<>();

  private final SupersededCopies superseded;
  private final Set<UUID> toClaim = new LinkedHashSet<>();
  private int purgeSize = MIN_PURGE_SIZE;
  private long lastKey;

  /** Builds the package's parts, and installs them in the core. */
  public IdentityRegistry(Core core) {
    env = core.env;
    actors = core.actors;
    backups = new MigrationBackups(env, core.callbacks, this);
    references =
        new NamedReferences(
            env, actors, core.dormancy, core.absentReferences, core.firstValues, this);
    superseded =
        new SupersededCopies(
            env, core.channels, core.callbacks, core.families, core.authority, this);
    core.authority.hooks.add(this);
    core.authority.hooks.add(superseded);
  }

  @Override
  public void renumbered(ActorRecord old, ActorRecord actor) {
    ActorIdentity identity = ActorIdentity.of(old);
    if (identity != null) {
      ActorIdentity.set(old, null);
      register(actor, identity);
    }
  }

  /** Null outside a cluster, unless it was loaded from a cluster's save. */
  public @Nullable ActorIdentity identityToSave(ActorRecord record) {
    return servers == null ? ActorIdentity.of(record) : identify(record);
  }

  /** The name by which a save refers to an actor that it lacks, or null if no other save has it. */
  public @Nullable UUID nameOf(int netId) {
    UUID awaited = references.nameOf(netId);
    if (awaited != null || servers == null) {
      return awaited;
    }
    int origin = NetId.connectionId(netId);
    OtherServer server = servers.others.get(origin);
    if (server != null) {
      return new UUID(server.incarnation == 0 ? UNKNOWN_INCARNATION : server.incarnation, netId);
    } else if (origin == 0) {
      return new UUID(0, netId);
    }
    return origin == servers.id ? new UUID(servers.incarnation, netId) : null;
  }

  /** Takes a loaded actor. A second load of one save makes copies, which get no identity. */
  public void loaded(ActorRecord record, ActorIdentity saved) {
    ActorIdentity identity = saved.afterLoad();
    ActorRecord twin = find(identity.key());
    if (twin == null || orBlank(twin).revision().compareWith(identity.revision()) != 0) {
      admit(record, identity);
      Claim claim = earlyClaims.get(identity.key());
      if (claim != null && claim.revision.compareWith(identity.revision()) >= 0) {
        giveWay(record, claim);
      }
    }
  }

  /** As {@link #loaded}, for an actor of a backup, which only stands in for a missing one. */
  public void loadedAtBorder(ActorRecord record, ActorIdentity saved, boolean isAbroad) {
    // One that is not abroad has come back or been despawned since.
    if (isAbroad && !hasAsNew(saved)) {
      loaded(record, saved);
    } else {
      Claim claim = earlyClaims.get(saved.key());
      superseded.add(record, claim != null ? claim.ended : orBlank(find(saved.key())).ended());
      ActorIdentity.set(record, saved);
    }
  }

  public boolean hasSuperseded() {
    return !superseded.isEmpty();
  }

  /**
   * Despawns the copies that are superseded, and returns their children that stay.
   *
   * @param unknown the actors of which the game has not yet heard
   */
  public List<ActorRecord> settle(List<Object> unknown) {
    List<ActorRecord> loose = hasSuperseded() ? superseded.retire(unknown) : List.of();
    references.resolve();
    return loose;
  }

  /** An own actor's identity, made if need be, with its current NetId as an alias. */
  public ActorIdentity identify(ActorRecord record) {
    ActorIdentity known = ActorIdentity.of(record);
    ActorIdentity identity = known;
    if (identity == null) {
      UUID key = new UUID(Objects.requireNonNull(servers).incarnation, ++lastKey << Integer.SIZE);
      identity = new ActorIdentity(key, Revision.FIRST, List.of(), List.of());
    }
    UUID alias = nameOf(record.netId);
    identity = alias == null ? identity : identity.withAlias(alias);
    record.relations().set(SupersededCopies.SAVED_PARENT, record.parent());
    if (!identity.equals(known)) {
      register(record, identity);
    }
    return identity;
  }

  public void arrived(ActorRecord record, ActorIdentity identity) {
    backups.forget(identity.key());
    identity.ended().forEach(backups::forget);
    admit(record, identity);
  }

  /** Whether some copy of an actor is known that is at least as new as this saved one. */
  boolean hasAsNew(ActorIdentity identity) {
    ActorRecord twin = find(identity.key());
    Claim claim = earlyClaims.get(identity.key());
    Revision loaded = identity.revision().afterLoad();
    return (twin != null && orBlank(twin).revision().compareWith(loaded) >= 0)
        || (claim != null && claim.revision.compareWith(loaded) >= 0);
  }

  /** The own actor that has a name. */
  @Nullable ActorRecord find(UUID name) {
    ActorRecord record = byName.get(name);
    if (record != null && isHere(record) && ActorIdentity.of(record) != null) {
      return record;
    }
    record = actors.record((int) name.getLeastSignificantBits());
    return record != null && isHere(record) && name.equals(nameOf(record.netId)) ? record : null;
  }

  /** Claims the actors that have migrated, for a server that has just linked or loaded. */
  public void introduce(OtherServer server) {
    Map<UUID, ActorRecord> migrated = new HashMap<>(byName);
    migrated.entrySet().removeIf(each -> !orBlank(each.getValue()).key().equals(each.getKey()));
    migrated.values().removeIf(record -> orBlank(record).revision().migrations() == 0);
    claim(migrated.keySet(), server);
    references.seeks.reset();
  }

  public void takeSought(OtherServer from, WireReader in) {
    claim(OtherServer.readEach(in, WireReader::uuid), from);
  }

  public void takeClaims(OtherServer from, WireReader in) {
    List<UUID> disputed = new ArrayList<>();
    while (in.hasMore()) {
      UUID name = in.uuid();
      Claim claim =
          new Claim(Revision.read(in), in.varint(), readKeys(in, ActorIdentity.MAX_ENDED));
      ActorRecord own = find(name);
      ActorIdentity identity = orBlank(own);
      if (own == null || !identity.key().equals(name)) {
        references.noteFound(name, claim.netId);
        if (!Objects.requireNonNull(servers).serving.isDone()) {
          earlyClaims.put(name, claim);
        }
      } else if (own.netId != claim.netId
          && claim.revision.migrations() + identity.revision().migrations() > 0) {
        if (claim.supersedes(own)) {
          giveWay(own, claim);
        } else {
          disputed.add(name);
        }
      }
    }
    claim(disputed, from);
  }

  public void takeSuperseded(WireReader in) {
    Map<Integer, UUID> keys = new HashMap<>();
    while (in.hasMore()) {
      int netId = in.varint();
      UUID key = in.uuid();
      ActorRecord winner = find(key);
      UUID alias = nameOf(netId);
      if (winner != null && alias != null) {
        register(winner, identify(winner).withAlias(alias));
      }
      keys.put(netId, key);
    }
    references.replace(keys, Set.of());
  }

  public void maintain(ServerSet<?> cluster) {
    if (!earlyClaims.isEmpty() && cluster.serving.isDone()) {
      earlyClaims.clear();
    }
    backups.maintain(cluster);
    references.seek(cluster);
    if (!toClaim.isEmpty()) {
      cluster.others.values().forEach(server -> claim(toClaim, server));
      toClaim.clear();
    }
  }

  /** Registers an actor. If this world has another copy of it, the older one is superseded. */
  private void admit(ActorRecord record, ActorIdentity identity) {
    ActorRecord twin = find(identity.key());
    register(record, identity);
    record.relations().set(SupersededCopies.SAVED_PARENT, record.parent());
    if (twin != null && twin != record) {
      boolean wins = new Claim(identity.revision(), record.netId, List.of()).supersedes(twin);
      ActorRecord winner = wins ? record : twin;
      ActorRecord loser = wins ? twin : record;
      ActorIdentity merged = orBlank(winner);
      for (UUID alias : orBlank(loser).aliases()) {
        merged = merged.withAlias(alias);
      }
      register(winner, merged);
      superseded.add(loser, merged.ended());
    }
    if (identity.revision().migrations() > 0 && servers != null) {
      toClaim.add(identity.key());
    }
  }

  private void giveWay(ActorRecord record, Claim claim) {
    UUID key = orBlank(record).key();
    byName.remove(key, record);
    references.redirect(key, claim.netId);
    superseded.add(record, claim.ended);
  }

  private void register(ActorRecord record, ActorIdentity identity) {
    if (byName.size() >= purgeSize) {
      byName.values().removeIf(each -> !isHere(each));
      purgeSize = Math.max(MIN_PURGE_SIZE, 2 * byName.size());
    }
    ActorIdentity.set(record, identity);
    List<UUID> names = new ArrayList<>(identity.aliases());
    names.add(identity.key());
    for (UUID name : names) {
      byName.put(name, record);
      references.noteFound(name, record.netId);
    }
  }

  private void claim(Collection<UUID> names, OtherServer to) {
    // The lists of despawned descendants must not fill the link's queue.
    int[] keysLeft = {env.limits.maxQueuedCallBytes() / 8 / (2 * Long.BYTES)};
    to.tellEach(
        ClusterMessage.CLAIMS,
        names,
        (out, name) -> {
          ActorRecord record = find(name);
          if (record != null) {
            out.uuid(name);
            orBlank(record).revision().write(out);
            out.varint(record.netId);
            List<UUID> ended = orBlank(record).ended();
            keysLeft[0] -= ended.size();
            ActorIdentity.writeKeys(out, keysLeft[0] < 0 ? List.of() : ended);
          }
        });
  }

  static boolean isHere(ActorRecord record) {
    return record.isPresent() && record.isAtHome() && record.hasActor();
  }
}
