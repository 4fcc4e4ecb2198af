package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a whole world, each as what it has changed. So a step costs one diff, and undoing it
 * or moving the checksum on costs only its changes.
 */
public final class WorldHistory {
  public static final int NO_PLAYER = -1;

  /** The confirmed steps that are kept to explain a desync take no more heap than this. */
  private static final long MAX_CONFIRMED_BYTES = 64 << 20;

  private static final int MAX_SPARES = 64;

  private final Environment env;
  private final Actors actors;
  private final Authority authority;
  private final Factories factories;
  private final Members members;
  private final Population population;
  private final ReplayedSpawns replayedSpawns;
  private final Sweeper sweeper;

  // Each oldest first.
  private final Deque<StepChanges> confirmed = new ArrayDeque<>();
  private final Deque<StepChanges> unconfirmed = new ArrayDeque<>();
  private final Deque<StepChanges> spares = new ArrayDeque<>();

  private long confirmedBytes;
  private long step;
  private long checksum;
  private int recordedLastId;
  private int confirmedLastId;

  /** Isolates the world. Its actors may come and go until the history starts. */
  public WorldHistory(Core core) {
    env = core.env;
    actors = core.actors;
    authority = core.authority;
    factories = core.factories;
    members = new Members(env);
    population = new Population(env, actors, authority, members);
    replayedSpawns = new ReplayedSpawns(members, actors);
    sweeper = new Sweeper(members);
    population.isOpen = true;
    authority.isolate(population);
    population.adoptAll();
    authority.hooks.add(population);
    authority.hooks.add(replayedSpawns);
  }

  /** Who steers an actor, or {@link #NO_PLAYER}. */
  public static int playerOf(ActorRecord actor) {
    return Population.playerOf(actor);
  }

  public void steer(ActorRecord actor, int player) {
    population.steer(actor, player);
  }

  /** Lets the game spawn and despawn, until the next step is recorded. */
  public void open() {
    population.isOpen = true;
  }

  public void close() {
    population.isOpen = false;
  }

  /** Says whose step is running; null for none's. */
  public void setSpawner(@Nullable ActorRecord actor) {
    replayedSpawns.spawner = actor;
  }

  /** Tells of an effect of the running step that runs later, and so may hold one of its spawns. */
  public void noteWaiting(Runnable effect) {
    replayedSpawns.hazards.noteWaiting(effect);
  }

  /** Stands for an actor that is being stepped, even if a replay has made another object for it. */
  public Object lineageOf(ActorRecord actor) {
    Member member = members.find(actor.actor);
    return member == null ? actor : member.lineage;
  }

  /** Whether no rollback can give a NetId to another actor. */
  public boolean isConfirmed(int netId) {
    return Integer.compareUnsigned(netId, confirmedLastId) <= 0;
  }

  /** The step in which an actor that is in the world began its present life. */
  long spawnStepOf(Object actor) {
    Member member = members.find(actor);
    return member == null || member.place == null ? 0 : member.place.spawnStep();
  }

  /** The checksum of the last confirmed step. */
  public long checksum() {
    return checksum;
  }

  /** Takes the world as it is for the confirmed state after a step. */
  public void start(long firstStep) {
    step = firstStep - 1;
    record();
    confirmNext();
    forgetUpTo(step);
  }

  /**
   * Starts an empty world from a snapshot. Throws {@link MalformedException}, or what the game's
   * code throws.
   *
   * @return null if the state has turned out as it was written
   */
  public @Nullable Difference start(long firstStep, WireReader snapshot) {
    SnapshotLoader loader = new SnapshotLoader(env, members, snapshot);
    loader.build(factories);
    loader.spawn(population);
    authority.components.takeAsSettled();
    start(firstStep);
    return checksum == loader.checksum ? null : loader.firstDifference();
  }

  /** Every step since the last confirmed one must have been undone. */
  public void writeSnapshot(WireWriter out) {
    SnapshotWriter.write(members, checksum, out);
  }

  /** Keeps what has changed since the last step, as the next one. */
  public void record() {
    StepChanges changes = spares.isEmpty() ? new StepChanges() : spares.removeLast();
    changes.step = ++step;
    changes.lastIdBefore = recordedLastId;
    members.log = changes;
    unconfirmed.add(changes);
    replayedSpawns.spawner = null;
    population.isOpen = true;
    authority.settleComponents(/* endsReleased= */ true);
    population.isOpen = false;
    population.addSpawned();
    members.diff();
    population.recordPlaces();
    if (replayedSpawns.reuseObjects(population.spawned)) {
      authority.components.takeAsSettled();
    }
    sweeper.sweep();
    population.settle();
    recordedLastId = members.lastId;
    changes.lastIdAfter = recordedLastId;
  }

  /** Puts the world back as it was after a step that is not before the last confirmed one. */
  public void restore(long earlier) {
    if (step <= earlier) {
      return;
    }
    for (; step > earlier; step--) {
      StepChanges changes = unconfirmed.removeLast();
      members.undo(changes);
      recycle(changes);
    }
    recordedLastId = members.lastId;
    population.restorePlaces();
    members.markHashed();
    members.writeStale();
    authority.components.takeAsSettled();
    population.settle();
  }

  /** Makes the oldest step that could be undone final, and returns its checksum. */
  public long confirmNext() {
    StepChanges changes = unconfirmed.remove();
    checksum += Checksums.changeBy(changes, members.columns);
    replayedSpawns.forgetUpTo(changes.step);
    confirmedLastId = changes.lastIdAfter;
    confirmed.add(changes);
    confirmedBytes += changes.heapBytes();
    while (confirmedBytes > MAX_CONFIRMED_BYTES && confirmed.size() > 1) {
      forgetUpTo(confirmed.element().step);
    }
    return checksum;
  }

  /** Lets go of confirmed steps, which then have no {@link #report}. */
  public void forgetUpTo(long last) {
    while (!confirmed.isEmpty() && confirmed.element().step <= last) {
      confirmedBytes -= confirmed.element().heapBytes();
      recycle(confirmed.remove());
    }
  }

  /** What a step has changed, for {@link #compare}. It is empty if that is no longer known. */
  public byte[] report(long ofStep) {
    return Stream.concat(confirmed.stream(), unconfirmed.stream())
        .filter(changes -> changes.step == ofStep)
        .findAny()
        .map(changes -> ChangeReport.of(changes, members.columns))
        .orElse(new byte[0]);
  }

  /** Where two reports of one step first differ, or null. Throws {@link MalformedException}. */
  public @Nullable Difference compare(byte[] ours, byte[] theirs) {
    return ChangeReport.compare(ours, theirs, env.schema, members);
  }

  private void recycle(StepChanges changes) {
    if (changes.clear() && spares.size() < MAX_SPARES) {
      spares.add(changes);
    }
  }
}
