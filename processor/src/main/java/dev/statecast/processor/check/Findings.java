package dev.statecast.processor.check;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The mistakes of one step. They are held back, since a later round may make them moot. */
public final class Findings {
  private record Finding(@Nullable Element element, Problem problem, String text) {}

  private final List<Finding> all = new ArrayList<>();

  public void add(@Nullable Element element, Problem problem, Object... arguments) {
    all.add(new Finding(element, problem, problem.message(arguments)));
  }

  /** Runs a step, and blames the element for whatever it throws. */
  public void attempt(@Nullable Element element, Runnable step) {
    try {
      step.run();
    } catch (Mistake mistake) {
      all.add(new Finding(element, mistake.problem(), mistake.text()));
    } catch (RuntimeException | StackOverflowError bug) {
      StringWriter trace = new StringWriter();
      bug.printStackTrace(new PrintWriter(trace));
      add(element, Problem.INTERNAL_ERROR, trace);
    }
  }

  public boolean isClean() {
    return all.isEmpty();
  }

  /** Whether a type is missing that another processor may yet generate. */
  public boolean awaitsType() {
    return all.stream().anyMatch(finding -> finding.problem() == Problem.UNRESOLVED_TYPE);
  }

  public void addAll(Findings other) {
    all.addAll(other.all);
  }

  public void print(Messager messager) {
    for (Finding finding : new LinkedHashSet<>(all)) {
      messager.printMessage(Diagnostic.Kind.ERROR, finding.text(), finding.element());
    }
  }
}
