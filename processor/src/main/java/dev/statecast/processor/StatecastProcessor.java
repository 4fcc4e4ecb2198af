package dev.statecast.processor;

import com.google.auto.service.AutoService;
import dev.statecast.processor.build.Index;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Writes the states, the replicators and the schema of the classes that a game marks. */
@AutoService(Processor.class)
public final class StatecastProcessor extends AbstractProcessor {
  private @Nullable Rounds rounds;
  private boolean indexIsStale;

  /** Eclipse's compiler calls no processor for a file that only inherits a mark. */
  private boolean mayMissSubclasses;

  /** Called by the compiler. */
  public StatecastProcessor() {}

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    Mirrors mirrors = new Mirrors(environment.getElementUtils(), environment.getTypeUtils());
    indexIsStale = Index.isStale(environment.getFiler(), mirrors);
    mayMissSubclasses = mirrors.isEclipse() && Index.read(environment.getFiler()).isStored();
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    // After a deletion the changed files may have no mark, and only "*" gets a processor called
    // then. It is not the rule, since it would slow Gradle down.
    return indexIsStale || mayMissSubclasses ? Set.of("*") : Mark.qualifiedNames();
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Options.NAMES;
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations")
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    Set<TypeElement> marks = new LinkedHashSet<>(annotations);
    marks.removeIf(annotation -> !Mark.qualifiedNames().contains(Mirrors.name(annotation)));
    if (rounds == null
        && marks.isEmpty()
        && !indexIsStale
        && !Discovery.hasSubclass(round.getRootElements())) {
      return false;
    }
    Findings findings = new Findings();
    findings.attempt(
        null,
        () -> {
          if (rounds == null) {
            rounds =
                new Rounds(
                    processingEnv, Options.read(processingEnv.getOptions(), findings), findings);
          }
          rounds.run(marks, round, findings);
        });
    findings.print(processingEnv.getMessager());
    // Unclaimed annotations are a warning under -Xlint:processing, but others need their own.
    return !marks.isEmpty() && marks.size() == annotations.size();
  }
}
