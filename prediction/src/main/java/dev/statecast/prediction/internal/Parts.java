package dev.statecast.prediction.internal;

import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.prediction.Step;
import dev.statecast.prediction.internal.history.Histories;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What the pieces of one world's simulation or match share. Only their constructors see it. */
public final class Parts {
  public final World world;
  public final Engine engine;
  public final StepClock clock;
  public final StepMethods methods;
  public final LocalInputs inputs;
  public final InputCodec codec;
  public final Histories histories;
  public final List<Consumer<? super Step>> rules = new ArrayList<>();

  public Parts(World world, int rate) {
    this.world = world;
    engine = Internals.engine(world).open();
    if (engine.loop.hooks.anyMatch(hook -> hook instanceof StepDriver)) {
      throw new IllegalStateException("this world has a simulation or a match already");
    }
    clock = new StepClock(engine.env, rate);
    methods = new StepMethods(engine.env.schema);
    codec = new InputCodec(engine.env, engine.actors);
    inputs = new LocalInputs(engine.env, methods, codec, clock);
    histories = new Histories(engine.env);
  }
}
