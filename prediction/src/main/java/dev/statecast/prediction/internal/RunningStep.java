package dev.statecast.prediction.internal;

import dev.statecast.World;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.prediction.Step;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the game's code for one step, and reports what it throws. */
public abstract class RunningStep implements Step {
  private static final Object NO_INPUT = new Object();

  protected final Environment env;
  protected final StepMethods methods;

  /** The actor whose methods are running; null in the world's rules. */
  protected @Nullable ActorRecord stepped;

  private final World world;
  private final StepClock clock;
  private final LocalInputs inputs;
  private final List<Consumer<? super Step>> rules;
  private long number;
  private boolean isRunning;

  protected RunningStep(Parts parts) {
    env = parts.engine.env;
    methods = parts.methods;
    world = parts.world;
    clock = parts.clock;
    inputs = parts.inputs;
    rules = parts.rules;
  }

  @Override
  public final float seconds() {
    return clock.seconds();
  }

  @Override
  public final long number() {
    return number;
  }

  @Override
  public final World world() {
    return world;
  }

  @Override
  public final void rewind(Runnable action) {
    rewind(
        () -> {
          action.run();
          return null;
        });
  }

  /**
   * Runs an actor's methods.
   *
   * @param values each method's input, if it takes one; null stands for the idle input
   * @param sender the client that the inputs came from, which answers for them
   */
  public final void run(
      ActorRecord record, long stepNumber, byte @Nullable [][] values, @Nullable Peer sender) {
    StepMethod[] all = methods.of(record.model());
    number = stepNumber;
    stepped = record;
    isRunning = true;
    try {
      for (int i = 0; i < all.length && mayStep(record); i++) {
        run(record, all[i], values == null ? null : values[i], sender);
      }
    } finally {
      stepped = null;
      isRunning = false;
    }
  }

  /** Runs the world's own rules. */
  public final void runRules(long stepNumber) {
    number = stepNumber;
    isRunning = true;
    try {
      for (int i = 0, count = rules.size(); i < count && !env.isClosed; i++) {
        try {
          rules.get(i).accept(this);
        } catch (Throwable thrown) {
          env.failures.add("an onStep callback failed", thrown);
        }
      }
    } finally {
      isRunning = false;
    }
  }

  public final boolean isRunning() {
    return isRunning;
  }

  /** Whether the actor is still there, since any method may despawn it. */
  protected abstract boolean mayStep(ActorRecord record);

  protected void afterMethod() {}

  protected final void checkRunning() {
    if (!isRunning) {
      throw new IllegalStateException("a Step can be used only during the call that is given it");
    }
  }

  private void run(
      ActorRecord record, StepMethod method, byte @Nullable [] bytes, @Nullable Peer sender) {
    boolean isIdle = bytes == null || bytes.length == 0;
    Peer toBlame = isIdle ? null : sender;
    Object input;
    try {
      input = method.takesInput() ? inputs.build(method, bytes) : NO_INPUT;
    } catch (Throwable thrown) {
      refuse(method, toBlame, thrown);
      return;
    }
    try {
      method.body.run(record.actor(), input, this);
    } catch (Throwable thrown) {
      boolean hadIdle = isIdle && method.takesInput();
      if (!(hadIdle && thrown instanceof NullPointerException && inputs.avoidNulls(method))) {
        String hint = hadIdle ? " with no input (see Simulation.idle)" : "";
        env.failures.add(toBlame, method + " failed on " + record + hint, thrown);
      }
    }
    afterMethod();
  }

  private void refuse(StepMethod method, @Nullable Peer sender, Throwable thrown) {
    if (sender == null) {
      env.failures.add("cannot build an input of " + method, thrown);
    } else if (thrown instanceof MalformedException) {
      sender.abort("bad input: " + thrown.getMessage());
    } else {
      sender.blame("cannot build an input of " + method, thrown);
    }
  }
}
