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
import org.jspecify.annotations.Nullable;

/**
 * Keeps an actor from falling between two servers' saves. A giver holds on to a copy of each family
 * until the taker has saved it, and puts the copies in its own saves. One is spawned if its
 * handover was still unconfirmed, or when a save of the taker from before it is loaded.
 */
public final class MigrationBackups {
  private static final long MAX_BYTES = 64 << 20;

  private record Id(long giverIncarnation, long epoch) {}

  private record Held(Id id, MigrationBackup backup, long sinceNanos, int bytes) {}

  /** A save that has been loaded, and the life of the server that loaded it; 0 if it is none. */
  private record Load(int server, long incarnation, ReceivedEpochs received) {
    void write(WireWriter out) {
      out.varint(server);
      received.write(out);
    }
  }

  private final Environment env;
  private final Callbacks callbacks;
  private final IdentityRegistry identities;

  /** Oldest first. */
  private final Map<Id, Held> held = new LinkedHashMap<>();

  /** By the key of each member that is abroad. */
  private final Map<UUID, Id> byMember = new HashMap<>();

  /** For each server whose actors this world has: itself, or those whose saves it has loaded. */
  private final Map<Integer, ReceivedEpochs> own = new TreeMap<>();

  /** By server, what its last save includes, and which of its saves was last loaded. */
  private final Map<Integer, ReceivedEpochs> saved = new HashMap<>();

  private final Map<Integer, Load> loaded = new TreeMap<>();

  private FamilySnapshot.@Nullable Codec codec;
  private long bytes;
  private final RetryTimer sweeps;
  private boolean hasNews;

  MigrationBackups(Environment env, Callbacks callbacks, IdentityRegistry identities) {
    this.env = env;
    this.callbacks = callbacks;
    this.identities = identities;
    sweeps = new RetryTimer(env, Duration.ofSeconds(1));
  }

  public void setCodec(FamilySnapshot.Codec codec) {
    this.codec = codec;
  }

  /** What a save of the whole world holds beside its actors. */
  public SavedMigrations toSave() {
    SavedMigrations migrations = new SavedMigrations();
    ServerSet<?> cluster = identities.servers;
    if (cluster != null) {
      receiptsOf(cluster.id);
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
      copy.addAll(receiptsOf(cluster.id));
      saved.put(cluster.id, copy);
      cluster.tellAll(ClusterMessage.SAVED, copy::write);
    }
  }

  /** Takes in a save whose actors have been spawned, and returns what is to be spawned too. */
  public List<FamilySnapshot> noteLoaded(SavedMigrations migrations) {
    ServerSet<?> cluster = identities.servers;
    migrations.received.forEach(
        (server, received) -> {
          Load load = new Load(server, incarnation(), received);
          loaded.put(server, load);
          if (cluster == null || cluster.id == server) {
            receiptsOf(server).addAll(received);
          }
          if (cluster != null) {
            saved.put(server, received);
            cluster.tellAll(ClusterMessage.LOADED, load::write);
          }
        });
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

  /** A family is about to be sent. All of it has its identities. */
  public void add(ActorRecord root, OtherServer to, long epoch) {
    FamilySnapshot snapshot = Objects.requireNonNull(codec).take(root);
    ActorIdentity identity = Objects.requireNonNull(ActorIdentity.of(root));
    hold(
        new MigrationBackup(
            identity, to.id, to.incarnation, incarnation(), epoch, false, snapshot));
  }

  public void noteTaken(OtherServer from, long epoch) {
    receiptsOf(Objects.requireNonNull(identities.servers).id).add(from.incarnation, epoch);
  }

  /** An actor has come back or has ended. Its family's copy stays for any that have not. */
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

  /** Says again over a new link what the old one may have lost. */
  public void introduce(OtherServer server) {
    loaded
        .values()
        .forEach(
            load -> {
              if (load.incarnation == incarnation()) {
                server.tell(ClusterMessage.LOADED, load::write);
              }
            });
    ReceivedEpochs last = saved.get(Objects.requireNonNull(identities.servers).id);
    if (last != null) {
      server.tell(ClusterMessage.SAVED, last::write);
    }
  }

  public void takeSaved(OtherServer from, WireReader in) {
    saved.put(from.id, ReceivedEpochs.read(in));
  }

  public void takeLoaded(OtherServer from, WireReader in) {
    int server = in.varint();
    ReceivedEpochs received = ReceivedEpochs.read(in);
    loaded.put(server, new Load(server, from.incarnation, received));
    saved.put(server, received);
    hasNews = true;
  }

  void maintain(ServerSet<?> cluster) {
    if (hasNews && cluster.serving.isDone()) {
      hasNews = false;
      takeMissed().forEach(this::restore);
    }
    if (!held.isEmpty() && sweeps.tryNow()) {
      dropSaved();
    }
  }

  private void hold(MigrationBackup backup) {
    Id id = new Id(backup.giverIncarnation(), backup.epoch());
    Held added = new Held(id, backup, env.nowNanos, backup.heapBytes());
    if (held.putIfAbsent(id, added) != null) {
      return;
    }
    backup.snapshot().abroad().forEach(key -> byMember.put(key, id));
    bytes += added.bytes;
    for (Iterator<Held> each = held.values().iterator(); bytes > MAX_BYTES && each.hasNext(); ) {
      Held oldest = each.next();
      if (upToDate(oldest.backup).isConfirmed()) {
        unindex(oldest);
        each.remove();
      }
    }
  }

  /** For a family that is being taken out of {@link #held}. */
  private void unindex(Held family) {
    family.backup.snapshot().abroad().forEach(key -> byMember.remove(key, family.id));
    bytes -= family.bytes;
  }

  /** Lets go of the families whose taker has been replaced by one of its saves. */
  private List<FamilySnapshot> takeMissed() {
    List<FamilySnapshot> missed = new ArrayList<>();
    for (Held each : new ArrayList<>(held.values())) {
      MigrationBackup backup = each.backup;
      Load load = loaded.get(backup.taker());
      if (load != null && !takerLives(backup) && load.incarnation != backup.takerIncarnation()) {
        unindex(each);
        held.remove(each.id);
        if (!load.received.include(backup)) {
          missed.add(backup.snapshot());
        }
      }
    }
    return missed;
  }

  private void restore(FamilySnapshot snapshot) {
    try {
      callbacks.announceHandOver(Objects.requireNonNull(codec).restore(snapshot));
    } catch (IOException e) {
      env.failures.add("cannot restore an actor that a replaced server has lost", e);
    }
  }

  /**
   * Until the horizon a copy stays in any case, as the taker's last save may not be the one used.
   */
  private void dropSaved() {
    long old = env.nowNanos - env.limits.horizon().toNanos();
    for (Iterator<Held> each = held.values().iterator(); each.hasNext(); ) {
      Held next = each.next();
      MigrationBackup backup = next.backup;
      ReceivedEpochs last = saved.get(backup.taker());
      if (next.sinceNanos > old) {
        return;
      } else if (last != null
          ? last.include(backup)
          : backup.giverIncarnation() == incarnation() && upToDate(backup).isConfirmed()) {
        unindex(next);
        each.remove();
      }
    }
  }

  private MigrationBackup upToDate(MigrationBackup backup) {
    return backup.isConfirmed()
            || Objects.requireNonNull(identities.servers)
                .isUnconfirmed(backup.taker(), backup.epoch())
        ? backup
        : backup.confirmed();
  }

  private boolean takerLives(MigrationBackup backup) {
    OtherServer taker =
        identities.servers == null ? null : identities.servers.others.get(backup.taker());
    return taker != null && taker.incarnation == backup.takerIncarnation();
  }

  private ReceivedEpochs receiptsOf(int server) {
    return own.computeIfAbsent(server, same -> new ReceivedEpochs());
  }

  private long incarnation() {
    return identities.servers == null ? 0 : identities.servers.incarnation;
  }
}
