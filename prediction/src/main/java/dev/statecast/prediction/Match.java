package dev.statecast.prediction;

import dev.statecast.Connection;
import dev.statecast.Interpolation;
import dev.statecast.World;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.loop.MatchLoop;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Role;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.Settings;
import dev.statecast.prediction.internal.match.Timeline;
import dev.statecast.prediction.internal.peer.Switchboard;
import dev.statecast.prediction.internal.recording.Playback;
import dev.statecast.prediction.internal.recording.Recorder;
import dev.statecast.prediction.internal.recording.Tape;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import dev.statecast.prediction.internal.smooth.Smoother;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A game in which peers send only their inputs, and each runs every step. A missing input is
 * guessed, and a wrong guess is rolled back. The world's actors are the state, so the game writes
 * no code to save, load or check it.
 *
 * <p>One world {@linkplain #host hosts}, and the others connect to it and {@linkplain #join join}
 * or {@linkplain #watch watch}. Give each the same callbacks before its next tick. {@link
 * World#tick} then runs the steps that are due. A world has one match, and replicates nothing from
 * then on.
 */
public final class Match {
  /** In the place of a player's number, which is from 0 to 7. */
  public static final int NO_PLAYER = WorldHistory.NO_PLAYER;

  /** The stages of a match in one world. They move on only inside its ticks, and as it closes. */
  public enum State {
    /** For the players, or for the host's state. */
    WAITING,
    RUNNING,
    /** The step that called {@link #finish} is confirmed, or a recording has ended. */
    FINISHED,
    /** It has ended early here, and {@link #stopReason} says why. */
    STOPPED
  }

  static {
    MatchLoop.lookInto(match -> match.loop);
  }

  private final Parts parts;
  private final MatchLoop loop;
  private final Participant self;

  private Match(Parts parts, Function<Participant, Role> role) {
    for (ActorRecord record : parts.engine.actors.records()) {
      if (record.source() != null || record.owner() != null) {
        throw new IllegalStateException(
            "a match needs a world of its own, and " + record + " is shared with a peer");
      }
    }
    if (parts.engine.cluster != null) {
      throw new IllegalStateException(
          "a match needs a world of its own, and this one is in a cluster");
    }
    this.parts = parts;
    loop = new MatchLoop(parts, role);
    self = loop.self;
  }

  /**
   * Hosts a match for the peers that connect to a world. The actors that it has at its next tick
   * are the first state, which each guest is sent. If they have a secret, that tick throws, unless
   * it is {@linkplain MatchOptions#withSecretsShared shared}.
   *
   * @throws IllegalStateException if the world has a match, a simulation, a replica or an owned
   *     actor
   */
  public static Match host(World world, MatchOptions options) {
    Settings settings = options.settings();
    return new Match(
        new Parts(world, settings.rate()),
        self -> new Switchboard(self, settings, options.sharesSecrets()));
  }

  /**
   * Plays in the match of a peer, from its start or late. The connection may still be opening.
   *
   * @throws IllegalStateException if the world has a match, a simulation or any actor
   */
  public static Match join(World world, Connection host) {
    return asGuest(world, host, /* plays= */ true);
  }

  /** As {@link #join}, for a spectator. It runs only confirmed steps, and nobody waits for it. */
  public static Match watch(World world, Connection host) {
    return asGuest(world, host, /* plays= */ false);
  }

  /**
   * Plays a recording at its own speed. A step whose checksum differs is a {@linkplain #onDesync
   * desync}.
   *
   * @throws IllegalArgumentException if it was made with another schema
   * @throws IllegalStateException as {@link #join} does
   */
  public static Match play(World world, Recording recording) {
    Parts parts = partsOfEmpty(world);
    Playback.Start start = Playback.Start.of(recording.tape, parts.engine.env.schema);
    return new Match(parts, self -> new Playback(self, start)).closed();
  }

  /**
   * Gives this world's player its inputs of one type. The source is asked once for each step, and
   * never in a replay. It may return null for the {@linkplain #idle idle input}.
   *
   * @throws IllegalArgumentException if no {@code @Predicted} method takes the type
   */
  public <I> void input(Class<I> type, Supplier<? extends @Nullable I> source) {
    parts.inputs.set(null, type, source);
  }

  /** As {@link Simulation#idle}. An actor that nobody steers gets it too. */
  public void idle(Object input) {
    parts.inputs.setIdle(Objects.requireNonNull(input, "input"));
  }

  /**
   * Runs at the start of the step in which a player joins, to spawn its actors and {@linkplain
   * #steer give them to it}. That step is never replayed. A peer that comes later gets the result.
   */
  public void onJoin(ObjIntConsumer<? super Step> callback) {
    self.step.onJoin.add(Objects.requireNonNull(callback, "callback"));
  }

  /**
   * As {@link #onJoin}, for a player that leaves or is dropped. The actors that it still steers
   * afterwards are despawned.
   */
  public void onLeave(ObjIntConsumer<? super Step> callback) {
    self.step.onLeave.add(Objects.requireNonNull(callback, "callback"));
  }

  /** Runs the world's own rules in each step, after the actors' methods. */
  public void onStep(Consumer<? super Step> rules) {
    parts.rules.add(Objects.requireNonNull(rules, "rules"));
  }

  /**
   * Hears that a guest's world differs from the host's, on both of them. That guest's match stops.
   * Without a callback it goes to {@link World#onError}, or else to the log.
   */
  public void onDesync(Consumer<? super Desync> callback) {
    self.onDesync.add(Objects.requireNonNull(callback, "callback"));
  }

  /**
   * Gives an actor, and those of its children that have no player, the inputs of a player or of
   * {@link #NO_PLAYER}. Call it in a step.
   *
   * @throws IllegalArgumentException if the actor is not in the world, or the player not in the
   *     match
   */
  public void steer(Object actor, int player) {
    checkInStep("steer");
    if (player != NO_PLAYER && !players().contains(player)) {
      throw new IllegalArgumentException("player " + player + " is not in the match");
    }
    self.history.steer(parts.engine.actors.require(actor), player);
  }

  /** Who steers an actor, or {@link #NO_PLAYER}. */
  public int playerOf(Object actor) {
    ActorRecord record = parts.engine.actors.recordOf(actor);
    return record == null ? NO_PLAYER : WorldHistory.playerOf(record);
  }

  /** The actors of a class or interface that a player steers, by NetId. A copy. */
  public <T> List<T> actorsOf(int player, Class<T> type) {
    List<T> actors = parts.engine.actors.all(type);
    actors.removeIf(actor -> playerOf(actor) != player);
    return actors;
  }

  /**
   * This world's player; {@link #NO_PLAYER} if it has none, or none yet. A step must not read it.
   */
  public int localPlayer() {
    return self.player();
  }

  /** The numbers of the players in the current step, rising. */
  public List<Integer> players() {
    int players = self.timeline == null ? 0 : self.timeline.roster.playersAfter(step());
    return IntStream.range(0, Settings.MAX_PLAYERS)
        .filter(player -> (players >> player & 1) != 0)
        .boxed()
        .collect(Collectors.toList());
  }

  /** This world's connection to a player, or null. On the host, closing it drops the player. */
  public @Nullable Connection connectionTo(int player) {
    Seat seat = self.timeline == null ? null : self.timeline.roster.seatOf(player, step());
    return seat != null && loop.role() instanceof Switchboard peers
        ? peers.connectionTo(seat)
        : null;
  }

  /** Whether this world is the host. In a mesh it may become that when another leaves. */
  public boolean isHost() {
    return loop.role() instanceof Switchboard peers && peers.isHost();
  }

  /** Makes the step that is running the last one, on every peer. A rollback may take that back. */
  public void finish() {
    checkInStep("finish");
    self.timeline().finish();
  }

  /**
   * Leaves the match. Keep ticking until it has {@linkplain State#STOPPED stopped}: a player goes
   * on to the step in which every peer sees it leave. Closing the world leaves at once.
   */
  public void leave() {
    loop.wantsToLeave = true;
  }

  /** The stage that the match is in here. */
  public State state() {
    if (self.hasEnded()) {
      return self.isFinished ? State.FINISHED : State.STOPPED;
    }
    return step() > 0 ? State.RUNNING : State.WAITING;
  }

  /** Why the match has stopped here, or null. One line, safe to log. */
  public @Nullable String stopReason() {
    return self.stopReason;
  }

  /**
   * As {@link Simulation#smooth}: actors move evenly between two steps, and corrections fade in.
   */
  public <T> Interpolation<T> smooth(Class<T> type) {
    Smoother<T> smoother = new Smoother<>(parts, type, Duration.ZERO);
    self.smoothers.add(smoother);
    return smoother;
  }

  /** Records from the confirmed step of the next tick on, in memory. */
  public Recording record() {
    Tape tape = new Tape();
    loop.recorders.add(new Recorder(self.env, tape));
    return new Recording(tape);
  }

  /**
   * Has the next tick of a playback run at once up to a step, or to the end.
   *
   * @throws IllegalStateException if this match is no playback
   */
  public void fastForward(long step) {
    if (!(loop.role() instanceof Playback playback)) {
      throw new IllegalStateException("only a playback can be fast-forwarded");
    }
    playback.skipsTo = step;
  }

  /** The step that is running, or else the last that has run. */
  public long step() {
    return self.timeline == null ? 0 : self.timeline.now;
  }

  /** The last step that no rollback can undo. */
  public long confirmedStep() {
    return self.timeline == null ? 0 : self.timeline.confirmed;
  }

  /**
   * The checksum of the whole state after a confirmed step, which is the same on every peer.
   *
   * @throws IllegalArgumentException unless this world has confirmed the step in the last 30
   *     seconds
   */
  public int checksum(long step) {
    Timeline timeline = self.timeline;
    if (timeline == null || step < timeline.checksums.first() || step > timeline.checksums.last()) {
      throw new IllegalArgumentException(
          "this world has no checksum of step "
              + step
              + "; its confirmed step is "
              + confirmedStep());
    }
    return Timeline.checksumOf(timeline.checksums.get(step));
  }

  /** How many steps after it is read an input counts. */
  public int inputDelay() {
    return self.inputDelay;
  }

  /** How often a guess has turned out wrong. */
  public long rollbacks() {
    return self.timeline == null ? 0 : self.timeline.rollbacks;
  }

  /** How many steps this world has run again. */
  public long replayedSteps() {
    return self.timeline == null ? 0 : self.timeline.replayedSteps;
  }

  /** How many steps were due, and could not run for lack of an input. */
  public long waitedSteps() {
    return loop.waitedSteps;
  }

  private static Match asGuest(World world, Connection host, boolean plays) {
    Parts parts = partsOfEmpty(world);
    Peer peer = parts.engine.peers.requireOwn(host);
    return new Match(parts, self -> new Switchboard(self, peer, plays)).closed();
  }

  private static Parts partsOfEmpty(World world) {
    // The host or the recording gives the rate.
    Parts parts = new Parts(world, 1);
    if (parts.engine.actors.count() > 0) {
      throw new IllegalStateException(
          "this world gets its actors from the match, so it must have none of its own");
    }
    return parts;
  }

  /** Only a host sets its world up. */
  private Match closed() {
    self.history.close();
    return this;
  }

  private void checkInStep(String method) {
    if (!self.step.isRunning()) {
      throw new IllegalStateException(
          "every peer must do the same, so call " + method + " in a step");
    }
  }
}
