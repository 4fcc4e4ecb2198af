package dev.statecast.sample.cli;

/** Checks the numbers of a command line. */
final class Ranges {
  static final int MAX_BOTS = 500;

  private Ranges() {}

  static int check(String option, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          option + " must be from " + min + " to " + max + ", not " + value);
    }
    return value;
  }
}
