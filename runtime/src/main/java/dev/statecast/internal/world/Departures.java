package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an actor from falling between two servers' saves. A giver holds on to a copy of each family
 * until the taker has saved it, and puts the copies in its own saves. One is spawned if its
 * handover was still unconfirmed, or when a save of the taker from before it is loaded.
 */
public final class Departures {
  private static final long MAX_BYTES = 64 << 20;
  private static final long SWEEP_NANOS = 1_000_000_000;

  private record Id(long giverLife, long epoch) {}

  private record Held(Id id, Departure departure, long sinceNanos, int bytes) {}

  /** A save that has been loaded, and the life of the server that loaded it; 0 if it is none. */
  private record Load(long life, Receipts receipts) {}

  private final Engine engine;

  /** Oldest first. */
  private final Map<Id, Held> held = new LinkedHashMap<>();

  /** By the key of each member that is abroad. */
  private final Map<UUID, Id> byMember = new HashMap<>();

  /** For each server whose actors this world has: itself, or those whose saves it has loaded. */
  private final Map<Integer, Receipts> own = new TreeMap<>();

  /** By server, what its last save includes, and which of its saves was last loaded. */
  private final Map<Integer, Receipts> saved = new HashMap<>();

  private final Map<Integer, Load> loaded = new TreeMap<>();

  private Snapshot.@Nullable Codec codec;
  private long bytes;
  private long nextSweepNanos;
  private boolean hasNews;

  Departures(Engine engine) {
    this.engine = engine;
  }

  public void setCodec(Snapshot.Codec codec) {
    this.codec = codec;
  }

  /** What a save of the whole world holds beside its actors. */
  public Handovers toSave() {
    Handovers handovers = new Handovers();
    Membership cluster = engine.cluster;
    if (cluster != null) {
      receiptsOf(cluster.id);
    }
    handovers.receipts.putAll(own);
    held.values().forEach(each -> handovers.departures.add(upToDate(each.departure)));
    return handovers;
  }

  /** The whole world has been saved. */
  public void noteSaved() {
    Membership cluster = engine.cluster;
    if (cluster != null && !engine.isClosed()) {
      Receipts copy = new Receipts();
      copy.addAll(receiptsOf(cluster.id));
      saved.put(cluster.id, copy);
      cluster.tellAll(Note.SAVED.with(copy::write));
    }
  }

  /** Takes in a save whose actors have been spawned, and returns what is to be spawned too. */
  public List<Snapshot> noteLoaded(Handovers handovers) {
    Membership cluster = engine.cluster;
    handovers.receipts.forEach(
        (server, receipts) -> {
          Load load = new Load(life(), receipts);
          loaded.put(server, load);
          if (cluster == null || cluster.id == server) {
            receiptsOf(server).addAll(receipts);
          }
          if (cluster != null) {
            saved.put(server, receipts);
            cluster.tellAll(note(server, load));
          }
        });
    List<Snapshot> due = new ArrayList<>();
    for (Departure departure : handovers.departures) {
      // A later copy of the root may lack a member that only this one has.
      if (departure.isConfirmed() || engine.census.hasAsNew(departure.root())) {
        hold(departure.confirmed());
      } else {
        due.add(departure.snapshot());
      }
    }
    if (!handovers.receipts.isEmpty()) {
      due.addAll(takeMissed());
    }
    return due;
  }

  /** A family is about to be sent. All of it has its identities. */
  void add(Entry root, Sibling to, long epoch) {
    Snapshot snapshot = Objects.requireNonNull(codec).take(root);
    Identity identity = Objects.requireNonNull(root.identity());
    hold(new Departure(identity, to.id, to.life, life(), epoch, false, snapshot));
  }

  void noteTaken(Sibling from, long epoch) {
    receiptsOf(Objects.requireNonNull(engine.cluster).id).add(from.life, epoch);
  }

  /** An actor has come back or has ended. Its family's copy stays for any that have not. */
  void forget(UUID key) {
    Held family = held.get(byMember.remove(key));
    if (family != null) {
      Set<UUID> abroad = family.departure.snapshot().abroad();
      abroad.remove(key);
      if (abroad.isEmpty()) {
        unindex(family);
        held.remove(family.id);
      }
    }
  }

  /** Says again over a new link what the old one may have lost. */
  void introduce(Sibling sibling) {
    loaded.forEach(
        (server, load) -> {
          if (load.life == life()) {
            sibling.tell(note(server, load));
          }
        });
    Receipts last = saved.get(Objects.requireNonNull(engine.cluster).id);
    if (last != null) {
      sibling.tell(Note.SAVED.with(last::write));
    }
  }

  void takeSaved(Sibling from, WireReader in) {
    saved.put(from.id, Receipts.read(in));
  }

  void takeLoaded(Sibling from, WireReader in) {
    int server = in.varint();
    Receipts receipts = Receipts.read(in);
    loaded.put(server, new Load(from.life, receipts));
    saved.put(server, receipts);
    hasNews = true;
  }

  void maintain(Membership cluster) {
    if (hasNews && cluster.serving.isDone()) {
      hasNews = false;
      takeMissed().forEach(this::restore);
    }
    if (!held.isEmpty() && engine.nowNanos >= nextSweepNanos) {
      nextSweepNanos = engine.nowNanos + SWEEP_NANOS;
      dropSaved();
    }
  }

  private void hold(Departure departure) {
    Id id = new Id(departure.giverLife(), departure.epoch());
    Held added = new Held(id, departure, engine.nowNanos, departure.heapBytes());
    if (held.putIfAbsent(id, added) != null) {
      return;
    }
    departure.snapshot().abroad().forEach(key -> byMember.put(key, id));
    bytes += added.bytes;
    for (Iterator<Held> each = held.values().iterator(); bytes > MAX_BYTES && each.hasNext(); ) {
      Held oldest = each.next();
      if (upToDate(oldest.departure).isConfirmed()) {
        unindex(oldest);
        each.remove();
      }
    }
  }

  /** For a family that is being taken out of {@link #held}. */
  private void unindex(Held family) {
    family.departure.snapshot().abroad().forEach(key -> byMember.remove(key, family.id));
    bytes -= family.bytes;
  }

  /** Lets go of the families whose taker has been replaced by one of its saves. */
  private List<Snapshot> takeMissed() {
    List<Snapshot> missed = new ArrayList<>();
    for (Held each : new ArrayList<>(held.values())) {
      Departure departure = each.departure;
      Load load = loaded.get(departure.taker());
      if (load != null && !takerLives(departure) && load.life != departure.takerLife()) {
        unindex(each);
        held.remove(each.id);
        if (!load.receipts.include(departure)) {
          missed.add(departure.snapshot());
        }
      }
    }
    return missed;
  }

  private void restore(Snapshot snapshot) {
    try {
      engine.callbacks.announceHandOver(Objects.requireNonNull(codec).restore(snapshot));
    } catch (IOException e) {
      engine.failures.add("cannot restore an actor that a replaced server has lost", e);
    }
  }

  /**
   * Until the horizon a copy stays in any case, as the taker's last save may not be the one used.
   */
  private void dropSaved() {
    long old = engine.nowNanos - engine.limits.horizon().toNanos();
    for (Iterator<Held> each = held.values().iterator(); each.hasNext(); ) {
      Held next = each.next();
      Departure departure = next.departure;
      Receipts last = saved.get(departure.taker());
      if (next.sinceNanos > old) {
        return;
      } else if (last != null
          ? last.include(departure)
          : departure.giverLife() == life() && upToDate(departure).isConfirmed()) {
        unindex(next);
        each.remove();
      }
    }
  }

  private Departure upToDate(Departure departure) {
    return departure.isConfirmed()
            || Objects.requireNonNull(engine.cluster)
                .crossings
                .isUnconfirmed(departure.taker(), departure.epoch())
        ? departure
        : departure.confirmed();
  }

  private boolean takerLives(Departure departure) {
    Sibling taker = engine.cluster == null ? null : engine.cluster.siblings.get(departure.taker());
    return taker != null && taker.life == departure.takerLife();
  }

  private Receipts receiptsOf(int server) {
    return own.computeIfAbsent(server, same -> new Receipts());
  }

  private long life() {
    return engine.cluster == null ? 0 : engine.cluster.life;
  }

  private static Call note(int server, Load load) {
    return Note.LOADED.with(
        out -> {
          out.varint(server);
          load.receipts.write(out);
        });
  }
}
