package dev.statecast.internal.value;

/** Says in words what a sender means by a number that this schema lacks. */
public interface SenderNames {
  /** For a sender that has not described its schema. */
  SenderNames NUMBERS = new SenderNames() {};

  default String ofClass(int number) {
    return "the layer of class " + number;
  }

  /**
   * Names a member.
   *
   * @param sort "field", "constant" or "case"
   * @param owner the name of the class or value type in this schema
   */
  default String ofMember(String sort, String owner, int number) {
    return sort + " " + number + " of " + owner;
  }
}
