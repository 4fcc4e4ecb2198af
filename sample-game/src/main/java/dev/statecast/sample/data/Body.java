package dev.statecast.sample.data;

/** A race's build. */
public record Body(Build shape, String colour, boolean tameable, boolean rideable) {
  /** The figures that a client can draw. */
  public enum Build {
    PERSON,
    CRITTER,
    HOUND,
    STAG,
    HORSE
  }
}
