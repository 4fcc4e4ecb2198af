package dev.statecast.internal.construct;

/** Where an object comes from, from the safest to write to on. */
enum Origin {
  /** It has just been made. */
  NEW,
  /** It is the object that a method is called on, or a part that this has made for itself. */
  OWN,
  /** A method gives it whose code cannot be followed. */
  UNKNOWN,
  /** A constructor's caller gives it. */
  PARAMETER,
  /** Something else may hold it too: a static field, an array, an argument or another property. */
  SHARED;

  boolean isOwn() {
    return this == NEW || this == OWN;
  }

  Origin or(Origin other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
