package dev.statecast.processor.check;

/** Gives up on one property or class. Whoever catches it knows the element to blame. */
public final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Problem problem;
  private final String text;
  private final boolean located;

  public Mistake(Problem problem, Object... arguments) {
    this(problem.message(arguments), problem, false);
  }

  private Mistake(String text, Problem problem, boolean located) {
    super(text, null, false, false);
    this.problem = problem;
    this.text = text;
    this.located = located;
  }

  /** Names the innermost culprit, for a mistake that is reported on a property further out. */
  public Mistake within(String culprit) {
    return located ? this : new Mistake(text + " " + route(culprit), problem, true);
  }

  /** The sentence that names a culprit. */
  public static String route(String culprit) {
    return "It is reached through " + culprit + ".";
  }

  /** The same with one more sentence, or none if that is empty. */
  public Mistake and(String advice) {
    return advice.isEmpty() ? this : new Mistake(text + " " + advice, problem, located);
  }

  /** Whether it is about a type that cannot be found. */
  public boolean awaitsType() {
    return problem == Problem.UNRESOLVED_TYPE;
  }

  Problem problem() {
    return problem;
  }

  String text() {
    return text;
  }
}
