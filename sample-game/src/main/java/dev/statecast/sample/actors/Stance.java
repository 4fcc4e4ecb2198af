package dev.statecast.sample.actors;

/** What a character is doing. */
public enum Stance {
  WAITING,
  WALKING,
  PATROLLING,
  CHASING,
  FIGHTING,
  FLEEING,
  FOLLOWING,
  DEAD
}
