package dev.statecast.internal.construct;

/** Where an object comes from, from the safest to write to on. */
enum Origin {
  /** It has just been made. */
  NEW,
  /**
   * It is a parameter, part of the owner's other objects, or what a method returns that may be
   * overridden.
   */
  UNKNOWN,
  /** Something else may hold it too: a static field, an array, an argument or another field. */
  SHARED;

  Origin or(Origin other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
