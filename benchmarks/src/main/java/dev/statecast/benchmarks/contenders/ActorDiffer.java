package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.proto.ActorState;
import dev.statecast.benchmarks.proto.ChannelData;
import dev.statecast.benchmarks.workload.Actor;

/** The builders' replicator of one actor's {@link Actor} layer, with the values last sent. */
final class ActorDiffer {
  private final Actor actor;
  private final int netId;
  private float x;
  private float y;
  private float z;
  private float yaw;
  private boolean hidden;
  private int team;

  ActorDiffer(Actor actor, int netId) {
    this.actor = actor;
    this.netId = netId;
  }

  /** Adds what has changed to the frame. The shared builder comes empty and is left empty. */
  void diff(ActorState.Builder state, ChannelData.Builder frame) {
    boolean changed = false;
    if (Float.floatToRawIntBits(x) != Float.floatToRawIntBits(actor.x)) {
      x = actor.x;
      state.setX(x);
      changed = true;
    }
    if (Float.floatToRawIntBits(y) != Float.floatToRawIntBits(actor.y)) {
      y = actor.y;
      state.setY(y);
      changed = true;
    }
    if (Float.floatToRawIntBits(z) != Float.floatToRawIntBits(actor.z)) {
      z = actor.z;
      state.setZ(z);
      changed = true;
    }
    if (Float.floatToRawIntBits(yaw) != Float.floatToRawIntBits(actor.yaw)) {
      yaw = actor.yaw;
      state.setYaw(yaw);
      changed = true;
    }
    if (hidden != actor.hidden) {
      hidden = actor.hidden;
      state.setHidden(hidden);
      changed = true;
    }
    if (team != actor.team) {
      team = actor.team;
      state.setTeam(team);
      changed = true;
    }
    if (changed) {
      frame.putActorStates(netId, state.build());
      state.clear();
    }
  }
}
