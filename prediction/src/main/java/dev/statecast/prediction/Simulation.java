package dev.statecast.prediction;

import dev.statecast.Connection;
import dev.statecast.Interpolation;
import dev.statecast.World;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.loop.StepLoop;
import dev.statecast.prediction.internal.smooth.Smoother;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a world's {@code @Predicted} methods at a fixed rate. An authority runs each client's inputs
 * once and in order. The client runs them at once, and again from wherever it turns out wrong.
 *
 * <p>Give the server and each client one. {@link World#tick} and {@link World#receive} then run the
 * steps that are due, after the frames that have come. Use it on the world's thread.
 */
public final class Simulation {
  static {
    StepLoop.lookInto(simulation -> simulation.loop);
  }

  private final Parts parts;
  private final StepLoop loop;

  private Simulation(World world, int stepsPerSecond) {
    parts = new Parts(world, stepsPerSecond);
    loop = new StepLoop(parts);
  }

  /**
   * Starts a world's simulation. A client whose rate differs takes its server's.
   *
   * @param stepsPerSecond from 1 to 1,000
   * @throws IllegalStateException if the world has one already, or is closed
   */
  public static Simulation of(World world, int stepsPerSecond) {
    return new Simulation(Objects.requireNonNull(world, "world"), stepsPerSecond);
  }

  /**
   * Gives the inputs of one type to the actors that this world owns, and to those of its own that
   * have never had an owner. The source is asked once for each step in which an actor takes it, and
   * never in a replay. It may return null for the {@linkplain #idle idle input}.
   *
   * @throws IllegalArgumentException if no {@code @Predicted} method takes the type
   */
  public <I> void input(Class<I> type, Supplier<? extends @Nullable I> source) {
    parts.engine.env.checkOutside("input without an actor");
    parts.inputs.set(null, type, source);
  }

  /**
   * Gives one actor a source of its own until it leaves the world, as for a bot or a second pad.
   */
  public <I> void input(Object actor, Class<I> type, Supplier<? extends @Nullable I> source) {
    parts.inputs.set(Objects.requireNonNull(actor, "actor"), type, source);
  }

  /**
   * Sets the input of its type for an actor that has none, or whose owner has been silent for a
   * second. By default its numbers are zero, its texts and collections empty, and the rest null. If
   * the method cannot take a null struct, it gets one of zeros from the next step on.
   */
  public void idle(Object input) {
    parts.inputs.setIdle(Objects.requireNonNull(input, "input"));
  }

  /**
   * Runs the world's own rules in each step, after the actors' methods. A client replays them too.
   */
  public void onStep(Consumer<? super Step> rules) {
    parts.engine.env.checkOutside("onStep");
    parts.rules.add(Objects.requireNonNull(rules, "rules"));
  }

  /**
   * Has a client predict the replicas of a class or interface, such as what its hero pushes. It
   * always predicts those that it owns or has spawned in a step, and their children.
   */
  public void predict(Class<?> type) {
    loop.client.predict(type);
  }

  /** Whether the actor is a replica that runs ahead of its authority. */
  public boolean isPredicted(Object actor) {
    ActorRecord record = parts.engine.actors.recordOf(actor);
    return record != null && record.replica != null && record.replica.isAhead;
  }

  /** With false a client only sends its inputs, and shows what comes back. */
  public void setPredicting(boolean predicts) {
    loop.client.setPredicting(predicts);
  }

  /**
   * Tracks for drawing a class or interface. An actor that this world steps moves evenly between
   * two steps, its corrections fade in, and a teleport jumps. Any other replica is drawn as by
   * {@link World#interpolate}, with this delay.
   */
  public <T> Interpolation<T> smooth(Class<T> type, Duration delay) {
    parts.engine.env.checkOutside("smooth");
    Smoother<T> smoother = new Smoother<>(parts, type, delay);
    loop.smoothers.add(smoother);
    return smoother;
  }

  /**
   * Has {@link Step#rewind} show the past of a class or interface. It always does for the classes
   * that have a {@code @Predicted} method.
   */
  public void rewindable(Class<?> type) {
    loop.authority.rewinder.include(type);
  }

  /**
   * Caps how far back {@link Step#rewind} goes, whatever a client claims: 600 ms by default, and at
   * most 5 seconds. With zero no past is kept.
   */
  public void setMaxRewind(Duration limit) {
    loop.authority.rewinder.setLimit(limit);
  }

  /** With false a client claims no view, so that its hits are tested on the server's present. */
  public void setLagCompensation(boolean compensates) {
    loop.client.setClaimsViews(compensates);
  }

  /** How many steps this world has run, without the replays. */
  public long steps() {
    return parts.clock.steps;
  }

  /** How many of this client's steps have turned out wrong. */
  public long corrections() {
    return loop.client.corrections();
  }

  /** How many steps this client has run again. */
  public long replayedSteps() {
    return loop.client.replayedSteps();
  }

  /** How many of this client's inputs wait at its server, smoothed; 0 until that is known. */
  public double inputBuffer() {
    return loop.inputBuffer(null);
  }

  /** How many inputs wait at the server's end of a connection, smoothed; 0 if it has none. */
  public double inputBuffer(Connection connection) {
    return loop.inputBuffer(parts.engine.peers.requireOwn(connection));
  }

  /** How many steps the actors of silent clients have run here with the idle input. */
  public long idleSteps() {
    return loop.authority.idleSteps();
  }
}
