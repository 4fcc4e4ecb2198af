package dev.statecast.prediction.internal.client;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.LocalInputs;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.StepMethods;
import dev.statecast.prediction.internal.history.Histories;
import dev.statecast.prediction.internal.smooth.Smoothers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the steps of the replicas that this world predicts, and keeps them right. */
public final class ClientSide {
  /** After so many replays in a tick, the frames that follow share one. */
  private static final int MAX_REPLAYS_PER_TICK = 3;

  private final Environment env;
  private final StepClock clock;
  private final StepMethods methods;
  private final LocalInputs inputs;
  private final Histories histories;
  private final Smoothers smoothers;
  private final Servers servers;
  private final Predictions predictions;
  private final PredictedSpawns spawns;
  private final PredictedStep step;
  private final Selection selection;
  private final Reconciler reconciler;
  private final InputSender sender;
  private final List<ActorRecord> leaving;
  private final StrayWrites strayWrites;
  private @Nullable SyncCheck syncCheck;

  /** The last step that has been predicted. It stands still while the window is full. */
  private long now;

  private int replaysInTick;

  public ClientSide(Parts parts, Smoothers smoothers) {
    env = parts.engine.env;
    clock = parts.clock;
    methods = parts.methods;
    inputs = parts.inputs;
    histories = parts.histories;
    this.smoothers = smoothers;
    servers = new Servers(parts);
    predictions = new Predictions(parts);
    spawns = new PredictedSpawns(parts, predictions);
    step = new PredictedStep(parts, predictions, spawns, servers);
    selection = new Selection(parts, predictions, spawns);
    reconciler = new Reconciler(parts, predictions, spawns, step);
    sender = new InputSender(parts);
    leaving = parts.engine.replicas.leaving;
    strayWrites = new StrayWrites(parts);
  }

  /** Whether the world's rules are only a prediction here. */
  public boolean isClient() {
    return servers.isClient();
  }

  public void beforeReceive() {
    replaysInTick = 0;
    servers.refresh();
    selection.prune();
    if (syncCheck != null) {
      syncCheck.run(reconciler, predictions, now);
    }
  }

  /** A peer that has dialled in has no say in this world's steps. */
  public void readReport(Peer from, WireReader in) {
    Server server = servers.of(from);
    if (server == null) {
      return;
    }
    Report report = server.report;
    report.read(from, in);
    server.drawn.frameArrived(env.readClock());
    server.hasNews = true;
    server.hasReported = true;
    server.reportedNanos = env.nowNanos;
    if (report.rate != clock.rate && predictions.all.isEmpty() && selection.tracks.isEmpty()) {
      servers.adoptRate(report.rate);
    }
    for (Report.Spawn spawn : report.spawns) {
      ActorRecord replica = report.replicaOf(from, spawn.netId());
      if (replica != null) {
        spawns.adopt(replica, spawn);
      }
    }
  }

  /** Before a frame's callbacks, so that they see its values. */
  public void afterFrame() {
    if (replaysInTick < MAX_REPLAYS_PER_TICK) {
      reconcile();
    }
  }

  public void afterCallbacks() {
    predictions.announceAfterFrame();
  }

  /** After the tick's frames, and before its steps. */
  public void afterReceive() {
    reconcile();
    predictions.announceAfterFrame();
    for (int i = 0; i < servers.all.size(); i++) {
      Server server = servers.all.get(i);
      if (!server.isInUse || !server.hasReported) {
        // Nothing waits for a server that has yet to show that it runs inputs.
        server.confirmed =
            Math.max(server.confirmed, server.isInUse ? now - clock.window() / 2 : now);
        server.confirmedNanos = server.isInUse ? server.confirmedNanos : env.nowNanos;
      }
      server.isInUse = selection.list(server);
      selection.warnIfUnanswered(server);
    }
    servers.nudge();
  }

  /** Runs the next step, unless a server is a whole window behind. */
  public void step() {
    for (int i = 0; i < selection.tracks.size(); i++) {
      if (now - selection.tracks.get(i).confirmed >= clock.window() - 1) {
        return;
      }
    }
    now++;
    for (int i = 0; i < selection.tracks.size(); i++) {
      selection.tracks.get(i).read(inputs, now);
    }
    for (int i = 0; i < servers.all.size(); i++) {
      sender.noteView(servers.all.get(i), now);
    }
    step.effects.forget(now, clock.window());
    step.runAll(now, /* again= */ false);
    histories.record(now);
    if (!predictions.all.isEmpty()) {
      strayWrites.noteSteps();
    }
  }

  /** After the tick's steps. */
  public void endTick(boolean hasStepped) {
    strayWrites.sweep();
    predictions.announce();
    predictions.hidden.announce();
    for (int i = 0; hasStepped && i < servers.all.size() && !env.isClosed; i++) {
      Server server = servers.all.get(i);
      if (server.isInUse) {
        sender.send(server, now);
      }
    }
    if (syncCheck != null) {
      syncCheck.stepped();
    }
  }

  public void predict(Class<?> type) {
    selection.watch(type);
  }

  public void setPredicting(boolean predicts) {
    selection.predicts = predicts;
  }

  public void setClaimsViews(boolean claims) {
    sender.claimsViews = claims;
  }

  /** Whether any actor differs from the last state that its authority has confirmed. */
  public boolean isAhead() {
    return !predictions.hidden.isEmpty()
        || predictions.all.stream()
            .anyMatch(
                each ->
                    each.spawner != null
                        || each.death != Prediction.NEVER
                        || each.history.firstDifference(each.base) != null);
  }

  public long corrections() {
    return reconciler.corrections;
  }

  public long replayedSteps() {
    return reconciler.replayedSteps;
  }

  /** What a server last reported, or with null the leading one; NaN if it has not. */
  public double inputBuffer(@Nullable Peer peer) {
    Server server = peer == null ? servers.leading() : servers.of(peer);
    return server == null || !server.hasReported ? Double.NaN : server.report.buffered;
  }

  public SyncCheck startSyncCheck() {
    syncCheck = syncCheck != null ? syncCheck : new SyncCheck(methods, servers, now);
    return syncCheck;
  }

  private void reconcile() {
    selection.prune();
    for (int i = 0; i < servers.all.size(); i++) {
      Server server = servers.all.get(i);
      if (server.hasNews) {
        server.hasNews = false;
        selection.take(server, now);
      }
    }
    // What the authority has despawned has gone with that step's frame, and the rest was a mistake.
    Server leading = servers.leading();
    predictions.hidden.show(0, leading == null ? now : leading.confirmed);
    if (reconciler.check(now)) {
      smoothers.beforeMove();
      predictions.hidden.hideForReplay(leaving);
      boolean hasReplayed = reconciler.correct(now);
      predictions.hidden.endReplay();
      if (hasReplayed) {
        replaysInTick++;
        strayWrites.noteSteps();
        strayWrites.sweep();
      }
      smoothers.afterCorrection();
      predictions.announce();
    }
  }
}
