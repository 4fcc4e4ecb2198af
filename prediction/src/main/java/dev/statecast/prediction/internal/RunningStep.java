package dev.statecast.prediction.internal;

import dev.statecast.World;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.prediction.Step;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the game's code for one step, and reports what it throws. */
public abstract class RunningStep implements Step {
  private static final Object NO_INPUT = new Object();

  /** The runs that are no actor's are numbered past the NetIds. */
  protected static final long RULES = 1L << Integer.SIZE;

  protected final Environment env;
  protected final StepMethods methods;

  /** The actor whose methods are running; null in the world's rules. */
  protected @Nullable ActorRecord stepped;

  /** What all random numbers follow from. */
  protected long seed;

  private final World world;
  private final StepClock clock;
  private final LocalInputs inputs;
  private final List<Consumer<? super Step>> rules;
  private final Random random = new Random(0);
  private long number;

  /** Tells this run's random numbers from the others' of its step; 0 once they are seeded. */
  private long unseededRun;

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
  public void whenConfirmed(Runnable effect) {
    checkRunning();
    if (isAuthority()) {
      effect.run();
    }
  }

  /** The JDK specifies this class's algorithm, so every JVM gives the same numbers. */
  @Override
  public final Random random() {
    checkRunning();
    if (unseededRun != 0) {
      random.setSeed(StableHash.of(StableHash.of(seed, number), unseededRun));
      unseededRun = 0;
    }
    return random;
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
    unseededRun = Integer.toUnsignedLong(record.netId);
    stepped = record;
    isRunning = true;
    Partition outer = env.enter(record.partition());
    try {
      for (int i = 0; i < all.length && mayStep(record); i++) {
        run(record, all[i], values == null ? null : values[i], sender);
      }
    } finally {
      stepped = null;
      isRunning = false;
      env.partition = outer;
    }
  }

  /** Runs the world's own rules: outside, and then in each partition. */
  public final void runRules(long stepNumber) {
    for (int i = -1; !rules.isEmpty() && i < env.partitions.size(); i++) {
      Partition outer = env.enter(i < 0 ? null : env.partitions.get(i));
      try {
        runCallbacks(rules, stepNumber, RULES, "an onStep callback failed");
      } finally {
        env.partition = outer;
      }
    }
  }

  protected final void runCallbacks(
      List<Consumer<? super Step>> callbacks, long stepNumber, long run, String failure) {
    number = stepNumber;
    unseededRun = run;
    isRunning = true;
    try {
      for (int i = 0, count = callbacks.size();
          i < count && !env.isClosed && Partition.runs(env.partition);
          i++) {
        try {
          callbacks.get(i).accept(this);
        } catch (Throwable thrown) {
          report(null, /* hadInput= */ false, failure, thrown);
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

  /** Takes what the game's code has thrown, with an input that a player gave or with none. */
  protected void report(@Nullable Peer sender, boolean hadInput, String what, Throwable thrown) {
    env.failures.add(sender, what, thrown);
  }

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
      refuse(method, toBlame, !isIdle, thrown);
      return;
    }
    try {
      method.body.run(record.actor(), input, this);
    } catch (Throwable thrown) {
      boolean hadIdle = isIdle && method.takesInput();
      if (!(hadIdle && thrown instanceof NullPointerException && inputs.avoidNulls(method))) {
        String hint = hadIdle ? " with no input (see Simulation.idle)" : "";
        report(toBlame, !isIdle, method + " failed on " + record + hint, thrown);
      }
    }
    afterMethod();
  }

  private void refuse(
      StepMethod method, @Nullable Peer sender, boolean hadInput, Throwable thrown) {
    if (sender == null) {
      report(null, hadInput, "cannot build an input of " + method, thrown);
    } else if (thrown instanceof MalformedException) {
      sender.abort(CloseCause.BAD_INPUT, "bad input: " + thrown.getMessage());
    } else {
      sender.blame("cannot build an input of " + method, thrown);
    }
  }
}
