package dev.statecast.sample.data;

/** One character's appearance. The styles count from 0, and beard 0 is none. */
public record Looks(Gender gender, int face, int hair, int beard) {
  public enum Gender {
    FEMALE,
    MALE
  }
}
