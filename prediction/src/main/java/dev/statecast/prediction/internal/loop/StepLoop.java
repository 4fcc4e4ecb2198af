package dev.statecast.prediction.internal.loop;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldCounters;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.FrameHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.ReplicaHook;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.internal.LocalInputs;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.StepDriver;
import dev.statecast.prediction.internal.authority.AuthoritySide;
import dev.statecast.prediction.internal.client.ClientSide;
import dev.statecast.prediction.internal.smooth.Smoothers;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the steps that are due in each tick, after its frames have been applied. */
public final class StepLoop implements StepDriver, FrameHook, ReplicaHook, ActorHook {
  private static @Nullable Function<Simulation, StepLoop> loops;

  public final World world;
  public final Smoothers smoothers = new Smoothers();
  public final AuthoritySide authority;
  public final ClientSide client;
  private final Environment env;
  private final StepClock clock;
  private final LocalInputs inputs;
  private final WorldCounters counters;

  /** The world's count of sends when the past was last recorded. */
  private long recordedSends;

  public StepLoop(Parts parts) {
    world = parts.world;
    Engine engine = parts.engine;
    env = engine.env;
    clock = parts.clock;
    inputs = parts.inputs;
    counters = engine.loop.counters;
    recordedSends = counters.ticks();
    authority = new AuthoritySide(parts);
    client = new ClientSide(parts, smoothers);
    engine.loop.hooks.add(this);
    engine.peers.frameHooks.add(this);
    engine.replicas.hooks.add(this);
    engine.authority.hooks.add(this);
    engine.probe.runAhead.add(client::isAhead);
    engine.gauges.add("corrections", client::corrections);
    engine.gauges.add("replayed steps", client::replayedSteps);
    engine.gauges.add("idle steps", authority::idleSteps);
    engine.gauges.addPerConnection("input buffer", this::inputBuffer);
  }

  /** Lets the testkit see what is behind a simulation, with no public method on that. */
  public static StepLoop of(Simulation simulation) {
    return Objects.requireNonNull(loops).apply(simulation);
  }

  /** Called as {@link Simulation} is initialized. */
  public static void lookInto(Function<Simulation, StepLoop> accessor) {
    loops = accessor;
  }

  /** With null, the buffer that this world's server has for it. */
  public double inputBuffer(@Nullable Connection connection) {
    Peer peer = connection == null ? null : ((Peer) connection).activeLink();
    double level = peer == null ? Double.NaN : authority.inputBuffer(peer);
    level = Double.isNaN(level) ? client.inputBuffer(peer) : level;
    return Double.isNaN(level) ? 0 : level;
  }

  @Override
  public void beforeReceive() {
    client.beforeReceive();
  }

  @Override
  public void read(Peer from, int field, WireReader in) {
    if (field == FrameField.INPUTS) {
      authority.readInputs(from, in);
    } else if (field == FrameField.STEP_REPORT) {
      client.readReport(from, in);
    }
  }

  @Override
  public void afterWriting() {
    client.afterFrame();
  }

  @Override
  public void afterCallbacks() {
    client.afterCallbacks();
  }

  @Override
  public void afterReceive() {
    if (env.isClosed) {
      return;
    }
    client.afterReceive();
    int due = clock.takeDue();
    for (int i = 0; i < due && !env.isClosed; i++) {
      smoothers.beforeMove();
      clock.steps++;
      authority.stepActors();
      client.step();
      if (!client.isClient()) {
        authority.runRules();
      }
      smoothers.afterStep();
    }
    if (due > 0) {
      authority.catchUp(due);
    }
    client.endTick(due > 0);
  }

  @Override
  public void write(Peer to, long tick, WireWriter frame, boolean isEmpty) {
    authority.writeReport(to, tick, frame, isEmpty);
  }

  @Override
  public void afterTick() {
    if (counters.ticks() != recordedSends && !client.isClient()) {
      recordedSends = counters.ticks();
      authority.rewinder.record();
    }
  }

  @Override
  public void leaving(ActorRecord actor) {
    inputs.forget(actor.actor);
  }
}
