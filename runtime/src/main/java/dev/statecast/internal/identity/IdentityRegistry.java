package dev.statecast.internal.identity;

import dev.statecast.NetId;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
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
 * Knows the actors of a cluster by their identities, and leaves one copy of each that several saves
 * hold: that of the latest {@link Revision}. Servers tell each other of their actors that have ever
 * crossed, as only those can supersede a copy.
 *
 * <p>A name is an actor's key or an alias. An alias is a NetId with the life of the server that
 * gave it out, which a server can work out for a replica too.
 */
public final class IdentityRegistry implements ActorHook {
  private static final int MIN_PURGE_SIZE = 1024;

  /** Lives are odd. */
  private static final long UNKNOWN_INCARNATION = 2;

  /** Another server has the actor. */
  private record Claim(Revision revision, int netId, List<UUID> ended) {
    boolean supersedes(ActorRecord record) {
      int order = revision.compareWith(revisionOf(record));
      return order != 0 ? order > 0 : netId < record.netId;
    }
  }

  public final MigrationBackups backups;
  public final NamedReferences references;

  /** Null unless this world is a server of a cluster. */
  public @Nullable ServerSet<?> servers;

  private final Environment env;
  private final Actors actors;

  /** Entries that have gone stay until the next purge. */
  private final Map<UUID, ActorRecord> byName = new HashMap<>();

  /** What a server has heard before its game is set up, which is when it loads. */
  private final Map<UUID, Claim> heard = new HashMap<>();

  private final SupersededCopies superseded;
  private final Set<UUID> toClaim = new LinkedHashSet<>();
  private int purgeSize = MIN_PURGE_SIZE;
  private long lastKey;

  public IdentityRegistry(
      Environment env,
      Actors actors,
      Channels channels,
      Callbacks callbacks,
      Families families,
      Dormancy dormancy,
      AbsentReferences absentReferences,
      FirstValues firstValues,
      Authority authority) {
    this.env = env;
    this.actors = actors;
    backups = new MigrationBackups(env, callbacks, this);
    references = new NamedReferences(env, actors, dormancy, absentReferences, firstValues, this);
    superseded = new SupersededCopies(env, channels, callbacks, families, authority, this);
    authority.hooks.add(this);
  }

  @Override
  public void ending(ActorRecord actor) {
    SupersededCopies.noteEnded(actor);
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
    }
    return origin == 0 || origin == servers.id
        ? new UUID(origin == 0 ? 0 : servers.incarnation, netId)
        : null;
  }

  /** Loading one save twice makes copies, as outside a cluster. Those get no identity. */
  public void loaded(ActorRecord record, ActorIdentity saved) {
    ActorIdentity identity = saved.with(saved.revision().afterLoad());
    ActorRecord twin = find(identity.key());
    if (twin == null || revisionOf(twin).compareWith(identity.revision()) != 0) {
      admit(record, identity);
      Claim claim = heard.get(identity.key());
      if (claim != null && claim.revision.compareWith(identity.revision()) >= 0) {
        giveWay(record, claim);
      }
    }
  }

  /**
   * As {@link #loaded}, for an actor of a {@link FamilySnapshot}, which only stands in for a
   * missing one.
   *
   * @param isAbroad false if it has come back or ended since
   */
  public void loadedAtBorder(ActorRecord record, ActorIdentity saved, boolean isAbroad) {
    if (isAbroad && !hasAsNew(saved)) {
      loaded(record, saved);
    } else {
      Claim claim = heard.get(saved.key());
      superseded.add(record, claim != null ? claim.ended : endedOf(find(saved.key())));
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

  public ActorIdentity identify(ActorRecord record) {
    ActorIdentity known = ActorIdentity.of(record);
    ActorIdentity identity =
        known != null
            ? known
            : new ActorIdentity(
                new UUID(Objects.requireNonNull(servers).incarnation, ++lastKey << Integer.SIZE),
                Revision.FIRST,
                List.of(),
                List.of());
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
    Claim claim = heard.get(identity.key());
    Revision loaded = identity.revision().afterLoad();
    return (twin != null && revisionOf(twin).compareWith(loaded) >= 0)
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

  /** For a sibling that has just linked or loaded. */
  public void introduce(OtherServer server) {
    List<UUID> crossed = new ArrayList<>();
    byName.forEach(
        (name, record) -> {
          ActorIdentity identity = ActorIdentity.of(record);
          if (identity != null
              && identity.revision().crossings() > 0
              && identity.key().equals(name)) {
            crossed.add(name);
          }
        });
    claim(crossed, server);
    references.seekAgain();
  }

  public void takeSought(OtherServer from, WireReader in) {
    List<UUID> names = new ArrayList<>();
    while (in.hasMore()) {
      names.add(in.uuid());
    }
    claim(names, from);
  }

  public void takeClaims(OtherServer from, WireReader in) {
    List<UUID> disputed = new ArrayList<>();
    while (in.hasMore()) {
      UUID name = in.uuid();
      Claim claim = new Claim(Revision.read(in), in.varint(), ActorIdentity.readEnded(in));
      ActorRecord own = find(name);
      ActorIdentity identity = own == null ? null : ActorIdentity.of(own);
      if (own == null || identity == null || !identity.key().equals(name)) {
        references.noteFound(name, claim.netId);
        if (!Objects.requireNonNull(servers).serving.isDone()) {
          heard.put(name, claim);
        }
      } else if (own.netId != claim.netId
          && claim.revision.crossings() + identity.revision().crossings() > 0) {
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
    if (!heard.isEmpty() && cluster.serving.isDone()) {
      heard.clear();
    }
    backups.maintain(cluster);
    references.seek(cluster);
    if (!toClaim.isEmpty()) {
      cluster.others.values().forEach(server -> claim(toClaim, server));
      toClaim.clear();
    }
  }

  private void admit(ActorRecord record, ActorIdentity identity) {
    ActorRecord twin = find(identity.key());
    register(record, identity);
    record.relations().set(SupersededCopies.SAVED_PARENT, record.parent());
    if (twin != null && twin != record) {
      boolean wins = new Claim(identity.revision(), record.netId, List.of()).supersedes(twin);
      ActorRecord winner = wins ? record : twin;
      ActorRecord loser = wins ? twin : record;
      ActorIdentity merged = Objects.requireNonNull(ActorIdentity.of(winner));
      for (UUID alias : Objects.requireNonNull(ActorIdentity.of(loser)).aliases()) {
        merged = merged.withAlias(alias);
      }
      register(winner, merged);
      superseded.add(loser, merged.ended());
    }
    if (identity.revision().crossings() > 0 && servers != null) {
      toClaim.add(identity.key());
    }
  }

  private void giveWay(ActorRecord record, Claim claim) {
    UUID key = Objects.requireNonNull(ActorIdentity.of(record)).key();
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
    byName.put(identity.key(), record);
    references.noteFound(identity.key(), record.netId);
    for (UUID alias : identity.aliases()) {
      byName.put(alias, record);
      references.noteFound(alias, record.netId);
    }
  }

  private void claim(Collection<UUID> names, OtherServer to) {
    // The lists must not fill the link's queue.
    int[] keysLeft = {env.limits.maxQueuedCallBytes() / 8 / (2 * Long.BYTES)};
    to.tellEach(
        ClusterMessage.CLAIMS,
        names,
        (out, name) -> {
          ActorRecord record = find(name);
          if (record != null) {
            out.uuid(name);
            revisionOf(record).write(out);
            out.varint(record.netId);
            List<UUID> ended = endedOf(record);
            keysLeft[0] -= ended.size();
            ActorIdentity.writeKeys(out, keysLeft[0] < 0 ? List.of() : ended);
          }
        });
  }

  private static List<UUID> endedOf(@Nullable ActorRecord record) {
    ActorIdentity identity = record == null ? null : ActorIdentity.of(record);
    return identity == null ? List.of() : identity.ended();
  }

  private static Revision revisionOf(ActorRecord record) {
    ActorIdentity identity = ActorIdentity.of(record);
    return identity == null ? Revision.FIRST : identity.revision();
  }

  static boolean isHere(ActorRecord record) {
    return record.isPresent() && record.isAtHome() && record.hasActor();
  }
}
