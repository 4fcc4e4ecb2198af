package dev.statecast.prediction.internal.client;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.NetIds;
import dev.statecast.prediction.internal.Effects;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.RunningStep;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A step that a client runs ahead of its authority, or runs again. */
final class PredictedStep extends RunningStep {
  final Effects effects;
  private final Actors actors;
  private final Predictions predictions;
  private final PredictedSpawns spawns;
  private final Servers servers;
  private final NetIds netIds;

  /** How many NetIds were free when the game's code last spawned as a step may. */
  private long room;

  private long step;
  private boolean isReplay;

  PredictedStep(Parts parts, Predictions predictions, PredictedSpawns spawns, Servers servers) {
    super(parts);
    effects = new Effects(env.failures);
    actors = parts.engine.actors;
    netIds = parts.engine.netIds;
    this.predictions = predictions;
    this.spawns = spawns;
    this.servers = servers;
  }

  /** Runs one step in the authority's order: actors with inputs, the others, and the rules. */
  void runAll(long which, boolean again) {
    step = which;
    isReplay = again;
    room = netIds.room();
    predictions.sort();
    List<Prediction> all = predictions.all;
    for (int i = 0; i < all.size(); i++) {
      InputTrack track = all.get(i).track;
      if (track != null && all.get(i).isAt(step)) {
        if (!again && track.changesAt(step)) {
          effects.forgetUndone(all.get(i).actor);
        }
        run(track.record, step + track.numberOffset, track.at(step), null);
      }
    }
    for (int i = 0; i < all.size(); i++) {
      ActorRecord record = all.get(i).record;
      if (all.get(i).isAt(step) && !methods.takesInput(record.model())) {
        run(record, servers.numberOf(record.source(), step), null, null);
      }
    }
    if (servers.isClient()) {
      runRules(servers.numberOf(null, step));
    }
    spawns.afterStep();
    checkSpawns();
  }

  @Override
  protected boolean mayStep(ActorRecord record) {
    return record.isPresent()
        && record.replica != null
        && !record.replica.isHidden
        && !env.isClosed;
  }

  @Override
  protected void afterMethod() {
    spawns.afterMethod();
    checkSpawns();
  }

  @Override
  public boolean isReplay() {
    return isReplay;
  }

  @Override
  public boolean isAuthority() {
    return false;
  }

  @Override
  public void once(Runnable effect) {
    checkRunning();
    effects.request(stepped == null ? null : stepped.actor, effect, step, isReplay);
  }

  /** What the world's rules spawn is no actor's to predict, and comes with a frame. */
  @Override
  public void spawn(Object actor) {
    checkRunning();
    if (stepped != null) {
      checkSpawns();
      spawns.spawn(actor, stepped, step);
      room = netIds.room();
    } else {
      spawns.ignore(actor);
    }
  }

  @Override
  public void despawn(Object actor) {
    checkRunning();
    ActorRecord top = actors.recordOf(spawns.shown(actor));
    for (ActorRecord record : top == null ? List.<ActorRecord>of() : top.family()) {
      Prediction each = predictions.of(record.actor);
      if (each == null) {
        predictions.hidden.hide(record, step);
      } else if (each.base <= step && step < each.death) {
        each.death = step;
        each.replica.isHidden = true;
      }
    }
  }

  @Override
  public <T> @Nullable T rewind(Supplier<@Nullable T> query) {
    checkRunning();
    return null;
  }

  private void checkSpawns() {
    if (isReplay && netIds.room() < room) {
      env.failures.add(
          (stepped == null ? "an onStep callback" : "a step of " + stepped)
              + " has called world.spawn",
          new IllegalArgumentException(
              "each replay would spawn another; call step.spawn, or spawn inside step.once"));
    }
    room = netIds.room();
  }
}
