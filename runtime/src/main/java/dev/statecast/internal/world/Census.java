package dev.statecast.internal.world;

import dev.statecast.NetId;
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
public final class Census {
  private static final int MIN_PURGE_SIZE = 1024;

  /** Lives are odd. */
  private static final long UNKNOWN_LIFE = 2;

  /** Another server has the actor. */
  private record Claim(Revision revision, int netId, List<UUID> ended) {
    boolean supersedes(Entry entry) {
      int order = revision.compareWith(revisionOf(entry));
      return order != 0 ? order > 0 : netId < entry.netId;
    }
  }

  public final Departures departures;
  public final NamedReferences references;

  private final Engine engine;

  /** Entries that have gone stay until the next purge. */
  private final Map<UUID, Entry> byName = new HashMap<>();

  /** What a server has heard before its game is set up, which is when it loads. */
  private final Map<UUID, Claim> heard = new HashMap<>();

  private final SupersededCopies superseded;
  private final Set<UUID> toClaim = new LinkedHashSet<>();
  private int purgeSize = MIN_PURGE_SIZE;
  private long lastKey;

  Census(Engine engine) {
    this.engine = engine;
    departures = new Departures(engine);
    references = new NamedReferences(engine);
    superseded = new SupersededCopies(engine);
  }

  /** Null outside a cluster, unless it was loaded from a cluster's save. */
  public @Nullable Identity identityToSave(Entry entry) {
    return engine.cluster == null ? entry.identity() : identify(entry);
  }

  /** The name by which a save refers to an actor that it lacks, or null if no other save has it. */
  public @Nullable UUID nameOf(int netId) {
    UUID awaited = references.nameOf(netId);
    Membership cluster = engine.cluster;
    if (awaited != null || cluster == null) {
      return awaited;
    }
    int origin = NetId.connectionId(netId);
    Sibling sibling = cluster.siblings.get(origin);
    if (sibling != null) {
      return new UUID(sibling.life == 0 ? UNKNOWN_LIFE : sibling.life, netId);
    }
    return origin == 0 || origin == cluster.id
        ? new UUID(origin == 0 ? 0 : cluster.life, netId)
        : null;
  }

  /** Loading one save twice makes copies, as outside a cluster. Those get no identity. */
  public void loaded(Entry entry, Identity saved) {
    Identity identity = saved.with(saved.revision().afterLoad());
    Entry twin = find(identity.key());
    if (twin == null || revisionOf(twin).compareWith(identity.revision()) != 0) {
      admit(entry, identity);
      Claim claim = heard.get(identity.key());
      if (claim != null && claim.revision.compareWith(identity.revision()) >= 0) {
        giveWay(entry, claim);
      }
    }
  }

  /**
   * As {@link #loaded}, for an actor of a {@link Snapshot}, which only stands in for a missing one.
   *
   * @param isAbroad false if it has come back or ended since
   */
  public void loadedAtBorder(Entry entry, Identity saved, boolean isAbroad) {
    if (isAbroad && !hasAsNew(saved)) {
      loaded(entry, saved);
    } else {
      Claim claim = heard.get(saved.key());
      superseded.add(entry, claim != null ? claim.ended : endedOf(find(saved.key())));
      entry.ties().identity = saved;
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
  public List<Entry> settle(List<Object> unknown) {
    List<Entry> loose = hasSuperseded() ? superseded.retire(unknown) : List.of();
    references.resolve();
    return loose;
  }

  Identity identify(Entry entry) {
    Identity known = entry.identity();
    Identity identity =
        known != null
            ? known
            : new Identity(
                new UUID(Objects.requireNonNull(engine.cluster).life, ++lastKey << Integer.SIZE),
                Revision.FIRST,
                List.of(),
                List.of());
    UUID alias = nameOf(entry.netId);
    identity = alias == null ? identity : identity.withAlias(alias);
    entry.ties().savedParent = entry.parent();
    if (!identity.equals(known)) {
      register(entry, identity);
    }
    return identity;
  }

  void arrived(Entry entry, Identity identity) {
    departures.forget(identity.key());
    identity.ended().forEach(departures::forget);
    admit(entry, identity);
  }

  /** Whether some copy of an actor is known that is at least as new as this saved one. */
  boolean hasAsNew(Identity identity) {
    Entry twin = find(identity.key());
    Claim claim = heard.get(identity.key());
    Revision loaded = identity.revision().afterLoad();
    return (twin != null && revisionOf(twin).compareWith(loaded) >= 0)
        || (claim != null && claim.revision.compareWith(loaded) >= 0);
  }

  /** The own actor that has a name. */
  @Nullable Entry find(UUID name) {
    Entry entry = byName.get(name);
    if (entry != null && isHere(entry) && entry.identity() != null) {
      return entry;
    }
    entry = engine.actors.entry((int) name.getLeastSignificantBits());
    return entry != null && isHere(entry) && name.equals(nameOf(entry.netId)) ? entry : null;
  }

  /** For a sibling that has just linked or loaded. */
  void introduce(Sibling sibling) {
    List<UUID> crossed = new ArrayList<>();
    byName.forEach(
        (name, entry) -> {
          Identity identity = entry.identity();
          if (identity != null
              && identity.revision().crossings() > 0
              && identity.key().equals(name)) {
            crossed.add(name);
          }
        });
    claim(crossed, sibling);
    references.seekAgain();
  }

  void takeSought(Sibling from, WireReader in) {
    List<UUID> names = new ArrayList<>();
    while (in.hasMore()) {
      names.add(Note.readKey(in));
    }
    claim(names, from);
  }

  void takeClaims(Sibling from, WireReader in) {
    List<UUID> disputed = new ArrayList<>();
    while (in.hasMore()) {
      UUID name = Note.readKey(in);
      Claim claim = new Claim(Revision.read(in), in.varint(), Identity.readEnded(in));
      Entry own = find(name);
      Identity identity = own == null ? null : own.identity();
      if (own == null || identity == null || !identity.key().equals(name)) {
        references.noteFound(name, claim.netId);
        if (!Objects.requireNonNull(engine.cluster).serving.isDone()) {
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

  void takeSuperseded(WireReader in) {
    Map<Integer, UUID> keys = new HashMap<>();
    while (in.hasMore()) {
      int netId = in.varint();
      UUID key = Note.readKey(in);
      Entry winner = find(key);
      UUID alias = nameOf(netId);
      if (winner != null && alias != null) {
        register(winner, identify(winner).withAlias(alias));
      }
      keys.put(netId, key);
    }
    references.replace(keys, Set.of());
  }

  void maintain(Membership cluster) {
    if (!heard.isEmpty() && cluster.serving.isDone()) {
      heard.clear();
    }
    departures.maintain(cluster);
    references.seek(cluster);
    if (!toClaim.isEmpty()) {
      cluster.siblings.values().forEach(sibling -> claim(toClaim, sibling));
      toClaim.clear();
    }
  }

  private void admit(Entry entry, Identity identity) {
    Entry twin = find(identity.key());
    register(entry, identity);
    entry.ties().savedParent = entry.parent();
    if (twin != null && twin != entry) {
      boolean wins = new Claim(identity.revision(), entry.netId, List.of()).supersedes(twin);
      Entry winner = wins ? entry : twin;
      Entry loser = wins ? twin : entry;
      Identity merged = Objects.requireNonNull(winner.identity());
      for (UUID alias : Objects.requireNonNull(loser.identity()).aliases()) {
        merged = merged.withAlias(alias);
      }
      register(winner, merged);
      superseded.add(loser, merged.ended());
    }
    if (identity.revision().crossings() > 0 && engine.cluster != null) {
      toClaim.add(identity.key());
    }
  }

  private void giveWay(Entry entry, Claim claim) {
    UUID key = Objects.requireNonNull(entry.identity()).key();
    byName.remove(key, entry);
    references.redirect(key, claim.netId);
    superseded.add(entry, claim.ended);
  }

  void register(Entry entry, Identity identity) {
    if (byName.size() >= purgeSize) {
      byName.values().removeIf(each -> !isHere(each));
      purgeSize = Math.max(MIN_PURGE_SIZE, 2 * byName.size());
    }
    entry.ties().identity = identity;
    byName.put(identity.key(), entry);
    references.noteFound(identity.key(), entry.netId);
    for (UUID alias : identity.aliases()) {
      byName.put(alias, entry);
      references.noteFound(alias, entry.netId);
    }
  }

  private void claim(Collection<UUID> names, Sibling to) {
    // The lists must not fill the link's queue.
    int[] keysLeft = {engine.limits.maxQueuedCallBytes() / 8 / Note.KEY_BYTES};
    to.tellEach(
        Note.CLAIMS,
        names,
        (out, name) -> {
          Entry entry = find(name);
          if (entry != null) {
            Note.writeKey(out, name);
            revisionOf(entry).write(out);
            out.varint(entry.netId);
            List<UUID> ended = endedOf(entry);
            keysLeft[0] -= ended.size();
            Identity.writeKeys(out, keysLeft[0] < 0 ? List.of() : ended);
          }
        });
  }

  private static List<UUID> endedOf(@Nullable Entry entry) {
    Identity identity = entry == null ? null : entry.identity();
    return identity == null ? List.of() : identity.ended();
  }

  private static Revision revisionOf(Entry entry) {
    Identity identity = entry.identity();
    return identity == null ? Revision.FIRST : identity.revision();
  }

  static boolean isHere(Entry entry) {
    return entry.isPresent() && entry.isAtHome() && entry.hasActor();
  }
}
