package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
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
 * Despawns the loaded actors of which the {@link Census} has found a later copy. A descendant goes
 * along only if it has a later copy too, or is known to have ended. Any other has left the family
 * since, and this may be all that the saves have of it.
 */
final class SupersededCopies {
  /** How many of its ancestors remember an actor's end. */
  private static final int MAX_GENERATIONS = 8;

  private final Engine engine;
  private final Set<Entry> copies = new LinkedHashSet<>();

  /** The keys of the descendants that the later copies have seen end. */
  private final Set<UUID> ended = new HashSet<>();

  SupersededCopies(Engine engine) {
    this.engine = engine;
  }

  /** Tells an actor's end to those that a save may hold it under. */
  static void noteEnded(Entry entry) {
    Identity identity = entry.identity();
    if (identity == null) {
      return;
    }
    Entry above = entry.ties().savedParent;
    for (int i = 0; above != null && i < MAX_GENERATIONS; i++) {
      Ties ties = above.ties();
      if (ties.identity != null && above.isPresent()) {
        ties.identity = ties.identity.withEnded(identity.key());
      }
      above = ties.savedParent;
    }
  }

  /**
   * @param endedSince the {@link Identity#ended} of the later copy
   */
  void add(Entry copy, List<UUID> endedSince) {
    copies.add(copy);
    ended.addAll(endedSince);
  }

  boolean isEmpty() {
    return copies.isEmpty();
  }

  /** See {@link Census#settle}. */
  List<Entry> retire(List<Object> unknown) {
    Set<Entry> going = findGoing();
    Map<Integer, UUID> keys = new HashMap<>();
    for (Entry entry : going) {
      Identity identity = entry.identity();
      if (identity != null) {
        keys.put(entry.netId, identity.key());
        entry.ties().identity = null;
      }
    }
    engine.census.references.replace(keys, going);
    if (engine.cluster != null) {
      for (Sibling sibling : engine.cluster.siblings.values()) {
        sibling.tellEach(Note.SUPERSEDED, keys.entrySet(), NamedReferences::writeName);
      }
    }
    Set<Object> silent = Collections.newSetFromMap(new IdentityHashMap<>());
    silent.addAll(unknown);
    for (Entry entry : going) {
      if (Census.isHere(entry) && !silent.contains(entry.actor())) {
        engine.callbacks.despawned.run(entry, DespawnReason.DESTROYED);
      }
    }
    List<Entry> loose = new ArrayList<>();
    for (Entry entry : going) {
      if (entry.children() != null) {
        entry.children().stream().filter(child -> !going.contains(child)).forEach(loose::add);
      }
    }
    loose.forEach(this::setLoose);
    going.stream().filter(Census::isHere).forEachOrdered(engine.authority::remove);
    // The actors live on, so a holder on another server keeps its reference until it has the note.
    going.forEach(entry -> entry.destroyed = !keys.containsKey(entry.netId));
    return loose;
  }

  private Set<Entry> findGoing() {
    Set<Entry> going = new LinkedHashSet<>();
    Set<Entry> seen = new HashSet<>();
    for (Entry copy : copies) {
      if (Census.isHere(copy) && !seen.contains(copy)) {
        for (Entry entry : copy.family()) {
          seen.add(entry);
          Identity identity = entry.identity();
          // The later copy has made its own of what is not saved.
          if (copies.contains(entry)
              || (identity != null && ended.contains(identity.key()))
              || (entry.heldAs() != null
                  && entry.heldUnsaved()
                  && going.contains(entry.parent()))) {
            going.add(entry);
          }
        }
      }
    }
    copies.clear();
    ended.clear();
    return going;
  }

  /** It stays in its channels and its cell, and as secret as its ancestors have made it. */
  private void setLoose(Entry entry) {
    Condition inherited = Ancestry.asLinked(entry).secrecy();
    if (Secrecy.hidesMore(inherited, Secrecy.narrower(entry.model().condition, entry.secrecy()))) {
      Secrecy.set(engine, entry, inherited);
    }
    engine.families.setParent(entry, null, null);
    engine.warnings.add("a loaded actor is set loose, since its parent's latest copy lacks it");
  }
}
