package dev.statecast.internal.shape;

/** A call's value cannot be built without an actor that is not here. That is nobody's mistake. */
public final class AbsentActorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  AbsentActorException(String value) {
    super(value + " cannot be built without an actor that is not here");
  }
}
