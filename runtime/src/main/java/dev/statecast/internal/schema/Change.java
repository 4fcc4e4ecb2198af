package dev.statecast.internal.schema;

/**
 * One difference between two descriptions.
 *
 * @param declaration the name of the class or type, in the later description if that has it
 * @param member likewise for a member, or empty if the change is to the declaration itself
 * @param what in words that follow the name, such as "changed from int to long"
 */
public record Change(Effect effect, String declaration, String member, String what) {
  /** What a change does to the builds and the saves that came before it. */
  public enum Effect {
    SAFE,
    /** It loses or reveals something, but the two builds still understand each other. */
    BREAKING,
    /** It is breaking, and the two builds would misread each other. */
    INCOMPATIBLE
  }

  public boolean isBreaking() {
    return effect != Effect.SAFE;
  }

  /** {@code Hero} or {@code Hero.gold}. */
  public String subject() {
    return member.isEmpty() ? declaration : declaration + "." + member;
  }

  @Override
  public String toString() {
    return subject() + " " + what;
  }
}
