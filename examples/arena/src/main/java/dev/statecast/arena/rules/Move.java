package dev.statecast.arena.rules;

/** What a player does in one step. The aim is in radians. */
public record Move(int east, int south, float aim, boolean gun, boolean rocket) {
  /** A client can send any numbers, so the step takes only these. */
  Move clamped() {
    float angle = Math.max((float) -Math.PI, Math.min((float) Math.PI, aim));
    return new Move(Integer.signum(east), Integer.signum(south), angle, gun, rocket);
  }
}
