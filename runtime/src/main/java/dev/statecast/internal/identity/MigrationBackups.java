package dev.statecast.internal.identity;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.io.IOException;
import java.time.Duration;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an actor from falling between two servers' saves. A giver keeps a backup of each family
 * until the taker has saved it, and puts the backups in its own saves. One is spawned if its
 * migration was unconfirmed, or when the taker loads a save from before it.
 */
public final class MigrationBackups {
  private static final long MAX_BYTES = 64 << 20;

  private record Id(long giverIncarnation, long epoch) {}

  private record Held(Id id, MigrationBackup backup, long sinceNanos, int bytes) {}

  /** A server's save that has been loaded. The incarnation is the loader's; 0 outside a cluster. */
  private record Load(int server, long incarnation, ReceivedEpochs received) {
    void write(WireWriter out) {
      out.varint(server);
      received.write(out);
    }
  }

  /** Set by whatever saves the world. */
  public FamilySnapshot.@Nullable Codec codec;

  private final Environment env;
  private final Callbacks callbacks;
  private final IdentityRegistry identities;

  /** Oldest first. */
  private final Map<Id, Held> held = new LinkedHashMap<>();

  /** By the key of each member that is abroad. */
  private final Map<UUID, Id> byMember = new HashMap<>();

  /** For each server whose actors this world has: itself, or those whose saves it has loaded. */
  private final Map<Integer, ReceivedEpochs> own = new TreeMap<>();

  /** By server: what its last save includes, and which of its saves was last loaded. */
  private final Map<Integer, ReceivedEpochs> saved = new HashMap<>();

  private final Map<Integer, Load> loaded = new TreeMap<>();

  private long bytes;
  private final RetryTimer sweeps;
  private boolean hasNews;

  MigrationBackups(Environment env, Callbacks callbacks, IdentityRegistry identities) {
    this.env = env;
    this.callbacks = callbacks;
    this.identities = identities;
    sweeps = new RetryTimer(env, Duration.ofSeconds(1));
  }

  /** What a save of the whole world holds beside its actors. */
  public SavedMigrations toSave() {
    SavedMigrations migrations = new SavedMigrations();
    if (identities.servers != null) {
      // A server's save names it, even if nothing has migrated to it.
      ownEpochs(identities.servers.id);
    }
    migrations.received.putAll(own);
    held.values().forEach(each -> migrations.backups.add(upToDate(each.backup)));
    return migrations;
  }

  /** The whole world has been saved. */
  public void noteSaved() {
    ServerSet<?> cluster = identities.servers;
    if (cluster != null && !env.isClosed) {
      ReceivedEpochs copy = new ReceivedEpochs();
      copy.addAll(ownEpochs(cluster.id));
      saved.put(cluster.id, copy);
      cluster.tellAll(ClusterMessage.SAVED, copy::write);
    }
  }

  /** Takes a save whose actors have been spawned, and returns the backups to spawn as well. */
  public List<FamilySnapshot> noteLoaded(SavedMigrations migrations) {
    ServerSet<?> cluster = identities.servers;
    for (Map.Entry<Integer, ReceivedEpochs> each : migrations.received.entrySet()) {
      Load load = new Load(each.getKey(), incarnation(), each.getValue());
      loaded.put(load.server, load);
      if (cluster == null || cluster.id == load.server) {
        ownEpochs(load.server).addAll(load.received);
      }
      if (cluster != null) {
        saved.put(load.server, load.received);
        cluster.tellAll(ClusterMessage.LOADED, load::write);
      }
    }
    List<FamilySnapshot> due = new ArrayList<>();
    for (MigrationBackup backup : migrations.backups) {
      // A later copy of the root may lack a member that only this one has.
      if (backup.isConfirmed() || identities.hasAsNew(backup.root())) {
        hold(backup.confirmed());
      } else {
        due.add(backup.snapshot());
      }
    }
    if (!migrations.received.isEmpty()) {
      due.addAll(takeMissed());
    }
    return due;
  }

  /** Backs up a family that is about to migrate. All of it has its identities. */
  public void add(ActorRecord root, OtherServer to, long epoch) {
    ActorIdentity id = ActorIdentity.orBlank(root);
    env.diffing = true;
    try {
      FamilySnapshot family = Objects.requireNonNull(codec).take(root);
      hold(new MigrationBackup(id, to.id, to.incarnation, incarnation(), epoch, false, family));
    } finally {
      env.diffing = false;
    }
  }

  public void noteTaken(OtherServer from, long epoch) {
    ownEpochs(Objects.requireNonNull(identities.servers).id).add(from.incarnation, epoch);
  }

  /** An actor has come back or been despawned. Its family's backup stays for the others. */
  void forget(UUID key) {
    Held family = held.get(byMember.remove(key));
    if (family != null) {
      Set<UUID> abroad = family.backup.snapshot().abroad();
      abroad.remove(key);
      if (abroad.isEmpty()) {
        unindex(family);
        held.remove(family.id);
      }
    }
  }

  /** Repeats over a new link what the old one may have lost. */
  public void introduce(OtherServer server) {
    for (Load load : loaded.values()) {
      if (load.incarnation == incarnation()) {
        server.tell(ClusterMessage.LOADED, load::write);
      }
    }
    ReceivedEpochs last = saved.get(Objects.requireNonNull(identities.servers).id);
    if (last != null) {
      server.tell(ClusterMessage.SAVED, last::write);
    }
  }

  public void takeSaved(OtherServer from, WireReader in) {
    saved.put(from.id, ReceivedEpochs.read(in));
  }

  public void takeLoaded(OtherServer from, WireReader in) {
    Load load = new Load(in.varint(), from.incarnation, ReceivedEpochs.read(in));
    loaded.put(load.server, load);
    saved.put(load.server, load.received);
    hasNews = true;
  }

  void maintain(ServerSet<?> cluster) {
    if (hasNews && cluster.serving.isDone()) {
      hasNews = false;
      takeMissed().forEach(this::restore);
    }
    if (!held.isEmpty() && sweeps.tryNow()) {
      // A young backup stays in any case, as the taker's last save may not be the one used.
      long old = env.nowNanos - env.limits.horizon().toNanos();
      removeOldest(each -> each.sinceNanos <= old, this::isSavedByTaker);
    }
  }

  private void hold(MigrationBackup backup) {
    Id id = new Id(backup.giverIncarnation(), backup.epoch());
    Held added = new Held(id, backup, env.nowNanos, backup.heapBytes());
    if (held.putIfAbsent(id, added) == null) {
      backup.snapshot().abroad().forEach(key -> byMember.put(key, id));
      bytes += added.bytes;
      removeOldest(each -> bytes > MAX_BYTES, each -> upToDate(each).isConfirmed());
    }
  }

  /** Walks from the oldest while one test holds, and takes out the backups that pass another. */
  private List<MigrationBackup> removeOldest(
      Predicate<Held> goesOn, Predicate<MigrationBackup> goes) {
    List<MigrationBackup> removed = new ArrayList<>();
    for (Iterator<Held> each = held.values().iterator(); each.hasNext(); ) {
      Held next = each.next();
      if (!goesOn.test(next)) {
        break;
      } else if (goes.test(next.backup)) {
        each.remove();
        unindex(next);
        removed.add(next.backup);
      }
    }
    return removed;
  }

  /** For a family that is being taken out of {@link #held}. */
  private void unindex(Held family) {
    family.backup.snapshot().abroad().forEach(key -> byMember.remove(key, family.id));
    bytes -= family.bytes;
  }

  /** Drops the backups whose taker has been replaced, and returns those that its save lacks. */
  private List<FamilySnapshot> takeMissed() {
    List<FamilySnapshot> missed = new ArrayList<>();
    for (MigrationBackup backup : removeOldest(each -> true, this::isTakerReplaced)) {
      if (!Objects.requireNonNull(loaded.get(backup.taker())).received.include(backup)) {
        missed.add(backup.snapshot());
      }
    }
    return missed;
  }

  private void restore(FamilySnapshot snapshot) {
    try {
      callbacks.announceHandOver(Objects.requireNonNull(codec).restore(snapshot), null);
    } catch (IOException e) {
      env.failures.add("cannot restore an actor that a replaced server has lost", e);
    }
  }

  /** With a taker that never saves, a confirmed migration counts as saved. */
  private boolean isSavedByTaker(MigrationBackup backup) {
    ReceivedEpochs last = saved.get(backup.taker());
    return last != null
        ? last.include(backup)
        : backup.giverIncarnation() == incarnation() && upToDate(backup).isConfirmed();
  }

  private MigrationBackup upToDate(MigrationBackup it) {
    boolean staysSo =
        it.isConfirmed()
            || Objects.requireNonNull(identities.servers).isUnconfirmed(it.taker(), it.epoch());
    return staysSo ? it : it.confirmed();
  }

  private boolean isTakerReplaced(MigrationBackup backup) {
    Load load = loaded.get(backup.taker());
    OtherServer now =
        identities.servers == null ? null : identities.servers.others.get(backup.taker());
    boolean lives = now != null && now.incarnation == backup.takerIncarnation();
    return load != null && !lives && load.incarnation != backup.takerIncarnation();
  }

  private ReceivedEpochs ownEpochs(int server) {
    return own.computeIfAbsent(server, same -> new ReceivedEpochs());
  }

  private long incarnation() {
    return identities.servers == null ? 0 : identities.servers.incarnation;
  }
}
