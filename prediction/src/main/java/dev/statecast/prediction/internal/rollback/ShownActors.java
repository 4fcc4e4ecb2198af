package dev.statecast.prediction.internal.rollback;

import dev.statecast.DespawnReason;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.prediction.internal.ShownValues;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells the game of the actors that have come and gone, and calls their {@code onChange} methods.
 * It goes by what the game has last seen, so a replay that ends the same says nothing.
 */
public final class ShownActors implements ActorHook {
  private static final class Shown {
    final long spawnStep;
    ActorRecord record;
    @Nullable ShownValues values;

    Shown(ActorRecord record, long spawnStep) {
      this.spawnStep = spawnStep;
      this.record = record;
    }
  }

  /** Counts the spawns and despawns, whether or not they are shown. */
  public int edits;

  private final Environment env;
  private final Actors actors;
  private final Callbacks callbacks;
  private final WorldHistory history;
  private final Context context;
  private final IdentityHashMap<Object, Shown> shown = new IdentityHashMap<>();
  private final List<Shown> withValues = new ArrayList<>();
  private final List<ActorRecord> come = new ArrayList<>();

  /** The object that each of those was spawned with. A replay may give it an older one. */
  private final List<Object> comeAs = new ArrayList<>();

  private final List<Object> gone = new ArrayList<>();

  public ShownActors(Core core, WorldHistory history) {
    this.history = history;
    env = core.env;
    actors = core.actors;
    callbacks = core.callbacks;
    context = env.context.forkWithSecrets(new ObjectHandles());
    actors.inOrder(actors.records()).forEach(this::spawned);
    core.authority.hooks.add(this);
  }

  @Override
  public void spawned(ActorRecord actor) {
    edits++;
    come.add(actor);
    comeAs.add(actor.actor());
  }

  @Override
  public void leaving(ActorRecord actor) {
    edits++;
    gone.add(actor.actor());
  }

  /** How many spawns have yet to be shown. */
  public int spawnCount() {
    return come.size();
  }

  /**
   * In a replay, shows the later spawns whose objects the game has never seen. So it can set each
   * up before its first step.
   */
  public void showNewSince(int spawnCount) {
    for (int i = spawnCount; i < come.size(); i++) {
      if (come.get(i).isWrittenHere() && come.get(i).actor == comeAs.get(i)) {
        show(come.get(i));
      }
    }
  }

  public void show() {
    boolean hasLostValues = false;
    for (int i = 0; i < gone.size(); i++) {
      Object actor = gone.get(i);
      Shown each = shown.get(actor);
      // One that has been despawned and spawned again is told of as two.
      if (each != null
          && (actors.recordOf(actor) == null || history.spawnStepOf(actor) != each.spawnStep)) {
        shown.remove(actor);
        hasLostValues |= each.values != null;
        each.values = null;
        callbacks.despawned.run(each.record, DespawnReason.DESTROYED);
      }
    }
    gone.clear();
    if (hasLostValues) {
      withValues.removeIf(each -> each.values == null);
    }
    for (int i = 0; i < come.size(); i++) {
      if (come.get(i).isWrittenHere()) {
        show(come.get(i));
      }
    }
    come.clear();
    comeAs.clear();
    for (int i = 0; i < withValues.size(); i++) {
      Objects.requireNonNull(withValues.get(i).values).announce();
    }
  }

  private void show(ActorRecord record) {
    Shown each = shown.get(record.actor);
    if (each != null) {
      each.record = record;
      if (each.values != null) {
        each.values.follow(record);
      }
      return;
    }
    each = new Shown(record, history.spawnStepOf(record.actor()));
    shown.put(record.actor(), each);
    ShownValues values = new ShownValues(env, context, record);
    if (!values.isEmpty()) {
      each.values = values;
      withValues.add(each);
    }
    callbacks.spawned.run(record, null);
  }
}
