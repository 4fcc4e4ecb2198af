package dev.statecast.internal.authority;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ReferenceTracker;
import java.util.ArrayList;
import java.util.List;

/** Takes actors out of the diff. A dormant actor is diffed once each time that it is woken. */
public final class Dormancy {
  private final Environment env;
  private final Actors actors;
  private final ReferenceTracker targets;

  /** The dormant actors that go back to sleep after the next diff. */
  private final List<ActorRecord> woken = new ArrayList<>();

  public Dormancy(Environment env, Actors actors, ReferenceTracker targets) {
    this.env = env;
    this.actors = actors;
    this.targets = targets;
  }

  public void setDormant(Object actor, boolean dormant) {
    env.checkNotDiffing();
    ActorRecord record = actors.requireMine(actor);
    if (record.dormant != dormant) {
      record.dormant = dormant;
      markAwake(record);
    }
  }

  public boolean isDormant(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    return record != null && record.replica == null && record.dormant;
  }

  public void wake(Object actor) {
    env.checkNotDiffing();
    for (ActorRecord record : actors.requireMine(actor).family()) {
      if (record.replica == null) {
        markAwake(record);
      }
    }
  }

  /** Puts an own actor in the next diff, and in all later ones unless it is dormant. */
  public void markAwake(ActorRecord record) {
    record.table.setAwake(record, true);
    if (!record.model().freezes) {
      targets.untrack(record);
    }
    if (record.dormant && !record.sleepsAfterDiff && env.isolation == null) {
      record.sleepsAfterDiff = true;
      woken.add(record);
    }
  }

  void afterDiff() {
    for (int i = 0; i < woken.size(); i++) {
      ActorRecord record = woken.get(i);
      record.sleepsAfterDiff = false;
      if (record.dormant && record.isPresent() && record.replica == null) {
        record.table.setAwake(record, false);
        targets.track(record);
      }
    }
    woken.clear();
  }
}
