package dev.statecast.internal.identity;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.authority.Ancestry;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.util.Attachments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Despawns the loaded actors of which the {@link IdentityRegistry} has found a later copy. A
 * descendant goes along only if it has a later copy too, or is known to have ended. Any other has
 * left the family since, and this may be all that the saves have of it.
 */
final class SupersededCopies implements ActorHook {
  /** The parent that an actor had when it was last saved, loaded or migrated. */
  static final Attachments.Key<ActorRecord> SAVED_PARENT = new Attachments.Key<>();

  /** How many of its ancestors remember an actor's end. */
  private static final int MAX_GENERATIONS = 8;

  private final Environment env;
  private final Channels channels;
  private final Callbacks callbacks;
  private final Families families;
  private final Authority authority;
  private final IdentityRegistry identities;
  private final Set<ActorRecord> copies = new LinkedHashSet<>();

  /** The keys of the descendants that the later copies have seen end. */
  private final Set<UUID> ended = new HashSet<>();

  SupersededCopies(
      Environment env,
      Channels channels,
      Callbacks callbacks,
      Families families,
      Authority authority,
      IdentityRegistry identities) {
    this.env = env;
    this.channels = channels;
    this.callbacks = callbacks;
    this.families = families;
    this.authority = authority;
    this.identities = identities;
  }

  /** Records an actor's despawn in the ancestors under which a save may hold it. */
  @Override
  public void ending(ActorRecord record) {
    ActorIdentity identity = ActorIdentity.of(record);
    if (identity == null) {
      return;
    }
    ActorRecord above = record.get(SAVED_PARENT);
    for (int i = 0; above != null && i < MAX_GENERATIONS; i++) {
      ActorIdentity ofAbove = ActorIdentity.of(above);
      if (ofAbove != null && above.isPresent()) {
        ActorIdentity.set(above, ofAbove.withEnded(identity.key()));
      }
      above = above.get(SAVED_PARENT);
    }
  }

  /** The keys are the {@link ActorIdentity#ended} of the later copy. */
  void add(ActorRecord copy, List<UUID> endedSince) {
    copies.add(copy);
    ended.addAll(endedSince);
  }

  boolean isEmpty() {
    return copies.isEmpty();
  }

  /** See {@link IdentityRegistry#settle}. */
  List<ActorRecord> retire(List<Object> unknown) {
    Set<ActorRecord> going = findGoing();
    Map<Integer, UUID> keys = new HashMap<>();
    for (ActorRecord record : going) {
      ActorIdentity identity = ActorIdentity.of(record);
      if (identity != null) {
        keys.put(record.netId, identity.key());
        ActorIdentity.set(record, null);
      }
    }
    identities.references.replace(keys, going);
    if (identities.servers != null) {
      identities.servers.tellAllEach(
          ClusterMessage.SUPERSEDED, keys.entrySet(), NamedReferences::writeName);
    }
    Set<Object> silent = Collections.newSetFromMap(new IdentityHashMap<>());
    silent.addAll(unknown);
    for (ActorRecord record : going) {
      if (IdentityRegistry.isHere(record) && !silent.contains(record.actor())) {
        callbacks.despawned.run(record, DespawnReason.DESTROYED);
      }
    }
    List<ActorRecord> loose = new ArrayList<>();
    going.forEach(record -> loose.addAll(record.children()));
    loose.removeIf(going::contains);
    loose.forEach(this::setLoose);
    going.stream().filter(IdentityRegistry::isHere).forEachOrdered(authority::remove);
    // The actors live on, so a holder on another server must keep its reference until it is told.
    going.forEach(record -> record.destroyed = !keys.containsKey(record.netId));
    return loose;
  }

  private Set<ActorRecord> findGoing() {
    Set<ActorRecord> going = new LinkedHashSet<>();
    Set<ActorRecord> seen = new HashSet<>();
    for (ActorRecord copy : copies) {
      if (IdentityRegistry.isHere(copy) && !seen.contains(copy)) {
        for (ActorRecord record : copy.family()) {
          seen.add(record);
          boolean hasEnded = ended.contains(ActorIdentity.orBlank(record).key());
          // The later copy has made its own components where those are not saved.
          boolean isRemade = record.isTransient() && going.contains(record.holder());
          if (copies.contains(record) || hasEnded || isRemade) {
            going.add(record);
          }
        }
      }
    }
    copies.clear();
    ended.clear();
    return going;
  }

  /** It keeps its channels, its cell and the secrecy that it had from its ancestors. */
  private void setLoose(ActorRecord record) {
    Condition inherited = Ancestry.asLinked(record).secrecy();
    Condition own = Secrecy.narrower(record.model().condition, record.secrecy());
    if (Secrecy.hidesMore(inherited, own)) {
      channels.setSecrecy(record, inherited);
    }
    families.setParent(record, null, null);
    env.warnings.add("a loaded actor is set loose, since its parent's latest copy lacks it");
  }
}
