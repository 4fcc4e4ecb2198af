package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.proto.ChannelData;
import dev.statecast.benchmarks.proto.PawnState;
import dev.statecast.benchmarks.workload.Pawn;

/** The builders' replicator of one actor's {@link Pawn} layer, with the values last sent. */
final class PawnDiffer {
  private final Pawn pawn;
  private final int netId;
  private float vx;
  private float vy;
  private float vz;
  private int controllerId;

  PawnDiffer(Pawn pawn, int netId) {
    this.pawn = pawn;
    this.netId = netId;
  }

  /** Adds what has changed to the frame. The shared builder comes empty and is left empty. */
  void diff(PawnState.Builder state, ChannelData.Builder frame) {
    boolean changed = false;
    if (Float.floatToRawIntBits(vx) != Float.floatToRawIntBits(pawn.vx)) {
      vx = pawn.vx;
      state.setVx(vx);
      changed = true;
    }
    if (Float.floatToRawIntBits(vy) != Float.floatToRawIntBits(pawn.vy)) {
      vy = pawn.vy;
      state.setVy(vy);
      changed = true;
    }
    if (Float.floatToRawIntBits(vz) != Float.floatToRawIntBits(pawn.vz)) {
      vz = pawn.vz;
      state.setVz(vz);
      changed = true;
    }
    if (controllerId != pawn.controllerId) {
      controllerId = pawn.controllerId;
      state.setControllerId(controllerId);
      changed = true;
    }
    if (changed) {
      frame.putPawnStates(netId, state.build());
      state.clear();
    }
  }
}
