package dev.statecast.prediction.internal.match;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.prediction.Step;
import dev.statecast.prediction.internal.Effects;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.RunningStep;
import dev.statecast.prediction.internal.StepMethod;
import dev.statecast.prediction.internal.rollback.ShownActors;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the game's code for one step of a match. */
public final class MatchStep extends RunningStep {
  private static final long LEAVES = RULES + 1;
  private static final long JOINS = RULES + 2;

  public final List<ObjIntConsumer<? super Step>> onJoin = new ArrayList<>();
  public final List<ObjIntConsumer<? super Step>> onLeave = new ArrayList<>();

  final Effects effects;

  /** Hears of each player whose input has made a confirmed step fail. */
  private final IntConsumer onBadInput;

  private final Actors actors;
  private final Authority authority;
  private final WorldHistory history;
  private final ShownActors shown;
  private final PlayerInputs inputs;

  /** The actors that have methods, by NetId, as of so many edits. */
  private final List<ActorRecord> actorsToStep = new ArrayList<>();

  private int listedAt = -1;

  /** For each player, the bytes that were last split and their parts. */
  private final byte[][] wholeInputs = new byte[Settings.MAX_PLAYERS][];

  private final byte[][][] splitInputs = new byte[Settings.MAX_PLAYERS][][];
  private StepRun current = new StepRun();
  private boolean isReplay;
  private int localPlayer;

  /** The player of the actor that is being stepped. */
  private int steering;

  MatchStep(
      Parts parts,
      WorldHistory history,
      ShownActors shown,
      PlayerInputs inputs,
      IntConsumer onBadInput) {
    super(parts);
    actors = parts.engine.actors;
    authority = parts.engine.authority;
    this.history = history;
    this.shown = shown;
    this.inputs = inputs;
    this.onBadInput = onBadInput;
    effects = new Effects(env.failures);
  }

  void setSeed(long ofMatch) {
    seed = ofMatch;
  }

  /** Leaves and joins come first, then the actors with inputs, the others, and the rules. */
  void runAll(StepRun run, boolean again, int ownPlayer) {
    current = run;
    isReplay = again;
    localPlayer = ownPlayer;
    listActors();
    if (run.leaves != 0) {
      runCallbacks(forEach(run.leaves, onLeave), run.step, LEAVES, "an onLeave callback failed");
      despawnActorsOf(run.leaves);
    }
    if (run.joins != 0) {
      runCallbacks(forEach(run.joins, onJoin), run.step, JOINS, "an onJoin callback failed");
    }
    stepActors(/* withInputs= */ true);
    stepActors(/* withInputs= */ false);
    history.setSpawner(null);
    runRules(run.step);
  }

  @Override
  public boolean isReplay() {
    return isReplay;
  }

  @Override
  public boolean isAuthority() {
    return true;
  }

  @Override
  public void once(Runnable effect) {
    checkRunning();
    if (effects.request(
        stepped == null ? null : history.lineageOf(stepped), effect, current.step, isReplay)) {
      history.noteWaiting(effect);
    }
  }

  @Override
  public void whenConfirmed(Runnable effect) {
    checkRunning();
    current.whenConfirmed.add(Objects.requireNonNull(effect, "effect"));
    history.noteWaiting(effect);
  }

  @Override
  public void spawn(Object actor) {
    checkRunning();
    authority.components.update(authority.spawn(actor, null));
  }

  @Override
  public void despawn(Object actor) {
    checkRunning();
    authority.despawn(actor);
  }

  @Override
  public <T> @Nullable T rewind(Supplier<@Nullable T> query) {
    checkRunning();
    return query.get();
  }

  @Override
  protected boolean mayStep(ActorRecord record) {
    return record.isWrittenHere() && !env.isClosed;
  }

  /** A failure on a wrong guess is none. Another player's input must not make this tick throw. */
  @Override
  protected void report(@Nullable Peer sender, boolean hadInput, String what, Throwable thrown) {
    Failures.rethrowIfFatal(thrown);
    int player = hadInput && stepped != null ? steering : WorldHistory.NO_PLAYER;
    if (player == WorldHistory.NO_PLAYER || player == localPlayer) {
      current.whenConfirmed.add(() -> env.failures.add(what, thrown));
    } else {
      current.whenConfirmed.add(
          () -> {
            env.failures.addPassedOn(what + " with an input of player " + player, thrown);
            onBadInput.accept(player);
          });
    }
  }

  private void listActors() {
    if (listedAt != shown.edits) {
      listedAt = shown.edits;
      actorsToStep.clear();
      for (ClassTable table : actors.tables) {
        for (int row = 0; methods.of(table.model).length > 0 && row < table.size(); row++) {
          actorsToStep.add(table.record(row));
        }
      }
      actorsToStep.sort(ActorRecord.BY_NET_ID);
    }
  }

  private void stepActors(boolean withInputs) {
    for (int i = 0; i < actorsToStep.size(); i++) {
      ActorRecord record = actorsToStep.get(i);
      if (methods.takesInput(record.model()) == withInputs) {
        steering = withInputs ? WorldHistory.playerOf(record) : WorldHistory.NO_PLAYER;
        history.setSpawner(record);
        run(
            record,
            current.step,
            steering == WorldHistory.NO_PLAYER ? null : inputsOf(record),
            null);
      }
    }
  }

  /** What the player who is steering gives each of an actor's methods. */
  private byte[][] inputsOf(ActorRecord record) {
    if (wholeInputs[steering] != current.inputs[steering]) {
      wholeInputs[steering] = current.inputs[steering];
      splitInputs[steering] = inputs.split(wholeInputs[steering]);
    }
    StepMethod[] all = methods.of(record.model());
    byte[][] values = new byte[all.length][];
    for (int i = 0; i < all.length; i++) {
      if (all[i].takesInput()) {
        values[i] = splitInputs[steering][inputs.indexOf(all[i])];
      }
    }
    return values;
  }

  private void despawnActorsOf(int players) {
    for (ActorRecord record : actors.inOrder(actors.records())) {
      int player = WorldHistory.playerOf(record);
      if (record.isWrittenHere()
          && player != WorldHistory.NO_PLAYER
          && (players >> player & 1) != 0) {
        authority.despawn(record);
      }
    }
  }

  private static List<Consumer<? super Step>> forEach(
      int players, List<ObjIntConsumer<? super Step>> callbacks) {
    List<Consumer<? super Step>> calls = new ArrayList<>();
    for (int rest = players; rest != 0; rest &= rest - 1) {
      int player = Integer.numberOfTrailingZeros(rest);
      callbacks.forEach(callback -> calls.add(step -> callback.accept(step, player)));
    }
    return calls;
  }
}
