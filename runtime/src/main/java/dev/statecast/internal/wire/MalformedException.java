package dev.statecast.internal.wire;

/** Bytes that are cut short, are not what the protocol allows, or are past a limit. */
public final class MalformedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedException(String problem) {
    super(problem);
  }
}
