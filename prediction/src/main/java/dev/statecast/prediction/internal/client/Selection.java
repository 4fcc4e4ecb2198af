package dev.statecast.prediction.internal.client;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.util.IntList;
import dev.statecast.prediction.internal.ActorTypes;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.StepMethods;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides which replicas take inputs and which are predicted, from the game's wishes and the
 * reports.
 */
final class Selection {
  /** An actor that frames change and no report has named for this long goes back to its frames. */
  private static final long SILENCE_NANOS = 1_000_000_000;

  private static final long WARNING_NANOS = 3_000_000_000L;

  final List<InputTrack> tracks = new ArrayList<>();
  boolean predicts = true;
  private final Environment env;
  private final Actors actors;
  private final StepClock clock;
  private final StepMethods methods;
  private final Predictions predictions;
  private final PredictedSpawns spawns;
  private final boolean[] isWatched;
  private final Map<ActorRecord, InputTrack> tracksByActor = new HashMap<>();

  /** A server limits the inputs of a message, which has one for each method of each track. */
  private int steeredMethods;

  Selection(Parts parts, Predictions predictions, PredictedSpawns spawns) {
    env = parts.engine.env;
    actors = parts.engine.actors;
    clock = parts.clock;
    methods = parts.methods;
    this.predictions = predictions;
    this.spawns = spawns;
    isWatched = new boolean[env.schema.classes.size()];
  }

  void watch(Class<?> type) {
    ActorTypes.within(env.schema, type).forEach(model -> isWatched[model.index] = true);
  }

  /** Takes a server's latest report, once its frame has been applied. */
  void take(Server server, long now) {
    Report report = server.report;
    if (report.lastInput > server.confirmed && report.lastInput <= now) {
      server.confirmed = report.lastInput;
      server.confirmedNanos = env.nowNanos;
    }
    for (int i = 0; i < tracks.size(); i++) {
      tracks.get(i).isReported = false;
    }
    for (int i = 0; i < report.driven.size(); i++) {
      take(server, report.driven.get(i), now);
    }
    for (int i = tracks.size() - 1; i >= 0; i--) {
      InputTrack track = tracks.get(i);
      if (!track.isReported
          && track.record.source() == server.peer
          && !track.record.isInTransit()) {
        end(track);
      }
    }
    // Until the server has run one of this world's steps, no step belongs to an actor's state.
    for (int i = 0; i < report.followed.size() && report.lastInput == server.confirmed; i++) {
      ActorRecord record = report.replicaOf(server.peer, report.followed.get(i));
      if (record != null && isWanted(record) && report.lastInput > 0) {
        report(record, report.lastInput, now);
      }
    }
    for (int i = 0; i < predictions.all.size(); i++) {
      Prediction each = predictions.all.get(i);
      each.lastServerNanos =
          each.record.source() == server.peer ? env.nowNanos : each.lastServerNanos;
      noteDecision(each, server);
    }
  }

  /** Lets go of what has gone or changed hands, or is no longer reported. */
  void prune() {
    for (int i = tracks.size() - 1; i >= 0; i--) {
      if (!tracks.get(i).isOwned()) {
        end(tracks.get(i));
      } else if (tracks.get(i).record.isInTransit()) {
        // What its last server was sent meanwhile is lost, even if the actor goes back there.
        tracks.get(i).mark.forget();
      }
    }
    for (int i = predictions.all.size() - 1; i >= 0; i--) {
      Prediction each = predictions.all.get(i);
      if (each.spawner != null && (!predicts || !each.isReplica() || hasGone(each.spawner))) {
        spawns.refuse(each);
      } else if (each.spawner == null && (!predicts || !each.isReplica() || !isKept(each))) {
        predictions.release(each);
      }
    }
  }

  /**
   * Lists a server's tracks, and the actors that it is to report on although it has not been told
   * to.
   */
  boolean list(Server server) {
    List<InputTrack> ofServer = server.tracks;
    IntList watched = server.wanted;
    ofServer.clear();
    watched.truncate(0);
    for (int i = 0; i < tracks.size(); i++) {
      if (tracks.get(i).record.source() == server.peer) {
        ofServer.add(tracks.get(i));
      }
    }
    boolean ownsAny = false;
    for (int i = 0; i < actors.tables.size(); i++) {
      ClassTable table = actors.tables.get(i);
      boolean mayBeWanted = isWatched[table.model.index] || methods.of(table.model).length > 0;
      for (int row = 0; mayBeWanted && row < table.size(); row++) {
        ActorRecord record = table.record(row);
        if (record.replica == null
            || record.source() != server.peer
            || record.replica.channelCount == 0) {
          continue;
        }
        if (record.replica.predicts() && methods.of(table.model).length > 0) {
          ownsAny = true;
        } else if (predicts && isWanted(record) && watched.size() < NetIdLists.MAX_ACTORS) {
          watched.add(record.netId);
        }
      }
    }
    return ownsAny || watched.size() > 0 || !ofServer.isEmpty();
  }

  void warnIfUnanswered(Server server) {
    if (!server.hasReported && env.nowNanos - server.confirmedNanos > WARNING_NANOS) {
      env.warnings.add(
          "nothing is predicted, since the server at "
              + server.peer.remoteAddress()
              + " runs no inputs; call Simulation.of there too");
    }
  }

  private void take(Server server, Report.Driven driven, long now) {
    ActorRecord record = server.report.replicaOf(server.peer, driven.netId());
    if (record == null || record.actor == null || !methods.takesInput(record.model())) {
      return;
    }
    InputTrack track = tracksByActor.get(record);
    if (track == null || track.epoch != driven.epoch()) {
      if (track != null) {
        remove(track);
      }
      track =
          new InputTrack(record, driven.epoch(), methods.of(record.model()), now, clock.window());
      if (!track.isOwned() || steeredMethods + track.inputMethods() > NetIdLists.MAX_ACTORS) {
        return;
      }
      tracks.add(track);
      steeredMethods += track.inputMethods();
      tracksByActor.put(record, track);
      Prediction known = predictions.of(record.actor);
      if (known != null) {
        known.track = track;
      }
    }
    track.isReported = true;
    track.confirmed = Math.max(track.confirmed, Math.min(driven.lastInput(), now));
    track.numberOffset = driven.step() - track.confirmed;
    if (!driven.isStale()) {
      report(record, track.confirmed, now);
    }
  }

  /** The rows of an actor and its descendants hold their state after a step. */
  private void report(ActorRecord top, long step, long now) {
    if (!predicts || now - step >= clock.window()) {
      return;
    }
    for (ActorRecord record : top.family()) {
      InputTrack track = tracksByActor.get(record);
      if (record.actor == null
          || !record.isPresent()
          || record.source() != top.source()
          || (track != null && record != top)) {
        continue;
      }
      Prediction each = predictions.of(record.actor);
      if (each == null) {
        each = predictions.add(record);
        each.isArriving = true;
      }
      each.isNew |= each.wasOwned != each.replica.owned || (step < each.base && !each.isAdopted);
      each.wasOwned = each.replica.owned;
      each.track = track;
      each.reported = step;
      each.reportedNanos = env.nowNanos;
    }
  }

  /** A spawn is decided once the server has run its step, for whichever actor made it. */
  private void noteDecision(Prediction spawn, Server server) {
    Prediction spawner = predictions.of(spawn.spawner);
    if (spawner != null && spawner.track != null) {
      spawn.decided = spawner.track.confirmed;
    } else if (spawn.spawner != null && spawn.record.source() == server.peer) {
      spawn.decided = server.confirmed;
    }
  }

  /** All that such an actor really spawned has come by now, and there may be no further report. */
  private boolean hasGone(Object spawner) {
    ActorRecord record = actors.recordOf(spawner);
    return record == null || !record.isPresent();
  }

  private boolean isWanted(ActorRecord record) {
    Prediction known = predictions.of(record.actor);
    if (methods.takesInput(record.model())) {
      // Without its owner's inputs there is nothing to predict.
      return false;
    }
    return isWatched[record.model().index]
        || (known != null && known.isOwnSpawn)
        || (record.replica != null
            && record.replica.predicts()
            && methods.of(record.model()).length > 0);
  }

  /** Silence counts only while its server does report, so that nothing jumps in an outage. */
  private boolean isKept(Prediction each) {
    for (ActorRecord record = each.record; record != null; record = record.parent()) {
      if (tracksByActor.get(record) != null) {
        return true;
      } else if (isWanted(record)) {
        return each.lastServerNanos - each.reportedNanos < SILENCE_NANOS || !each.hasNewRows();
      }
    }
    return false;
  }

  private void end(InputTrack track) {
    remove(track);
    Prediction prediction = predictions.of(track.record.actor);
    if (prediction != null) {
      predictions.release(prediction);
    }
  }

  private void remove(InputTrack track) {
    tracks.remove(track);
    tracksByActor.remove(track.record);
    steeredMethods -= track.inputMethods();
  }
}
