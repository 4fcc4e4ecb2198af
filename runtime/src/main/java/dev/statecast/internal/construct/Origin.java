package dev.statecast.internal.construct;

/** Where an object comes from, from the safest to write to on. */
enum Origin {
  /** It has just been made. */
  NEW,
  /** It is a parameter, another object's field, or what a method returns that may be overridden. */
  UNKNOWN,
  /** It may come from a static field or out of an array. */
  CONSTANT;

  Origin or(Origin other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
