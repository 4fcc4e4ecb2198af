package dev.statecast.inspector;

/** Why a request gets no answer, in words that the page shows. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  final int status;
  final String reason;

  Refusal(int status, String reason) {
    super(reason);
    this.status = status;
    this.reason = reason;
  }
}
