package dev.statecast.sample.actors;

/** A shift of an attribute that is taken back when its time is up. */
public record Effect(String attribute, int shift, int framesLeft) {
  public Effect aFrameLater() {
    return new Effect(attribute, shift, framesLeft - 1);
  }
}
