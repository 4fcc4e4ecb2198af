package dev.statecast.processor;

import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Index;
import dev.statecast.processor.build.KeptFile;
import dev.statecast.processor.build.Output;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.lock.Lock;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.ParameterNames;
import dev.statecast.processor.read.SchemaSettings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each round of a compilation does. It keeps names and models from one round to the
 * next, never elements, which a compiler may replace.
 */
final class Rounds {
  private final Mirrors mirrors;
  private final Output output;
  private final Catalog catalog;
  private final ClassStep classStep;
  private final SchemaStep schemaStep;
  private final Index index;
  private final KeptFile parameterFile;
  private final ParameterNames parameterNames;
  private final @Nullable LockFileStep lockFileStep;
  private boolean started;
  private boolean failed;
  private boolean schemaDone;

  Rounds(ProcessingEnvironment environment, Options options, Findings findings) {
    mirrors = new Mirrors(environment.getElementUtils(), environment.getTypeUtils());
    output = new Output(environment.getFiler(), mirrors);
    catalog = new Catalog(mirrors);
    index = Index.read(environment.getFiler());
    parameterFile = new KeptFile(environment.getFiler(), ParameterNames.PATH);
    parameterNames = new ParameterNames(mirrors, parameterFile.read());
    Lock lock = options.lock() == null ? null : Lock.open(options.lock(), findings);
    lockFileStep =
        lock == null ? null : new LockFileStep(mirrors, catalog, index, lock, parameterNames);
    Numbering numbering = lock == null ? Numbering.BY_NAME : lock.numbering();
    failed = !findings.isClean();
    classStep = new ClassStep(mirrors, catalog, output, options, numbering, parameterNames);
    schemaStep = new SchemaStep(mirrors, catalog, output, index, numbering, lockFileStep);
  }

  void run(Set<? extends TypeElement> annotations, RoundEnvironment round, Findings findings) {
    boolean last = round.processingOver();
    failed |= round.errorRaised();
    collect(annotations, round, findings);
    if (!started) {
      started = true;
      index.refresh(mirrors, Set.copyOf(catalog.waiting())).forEach(catalog::await);
    }
    if (!schemaDone) {
      generate(last, findings);
    }
    failed |= !findings.isClean();
    if (last && !failed) {
      output.resource("", Index.PATH, index.toString().getBytes(StandardCharsets.UTF_8), List.of());
      parameterFile.write(parameterNames.text());
    }
  }

  private void collect(
      Set<? extends TypeElement> annotations, RoundEnvironment round, Findings findings) {
    for (TypeElement annotation : annotations) {
      String name = Mirrors.name(annotation);
      if (name.equals(Mark.REFERENCE.qualifiedName())
          || name.equals(Mark.FORMERLY.qualifiedName())) {
        continue;
      }
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        if (name.equals(Mark.PROPERTY.qualifiedName())) {
          checkOwner(element, findings);
        } else if (name.equals(Mark.RPC.qualifiedName())) {
          checkRpcOwner(element, findings);
        } else if (schemaDone) {
          findings.add(element, Problem.LATE_CLASS, element);
        } else if (name.equals(Mark.SCHEMA.qualifiedName())) {
          index.addHolder(element);
        } else if (element instanceof TypeElement type) {
          catalog.await(Mirrors.name(type));
          index.addClass(Mirrors.name(type));
        }
      }
    }
  }

  private static void checkRpcOwner(Element method, Findings findings) {
    Element owner = Objects.requireNonNull(method.getEnclosingElement());
    if (!Mark.REPLICATED.isOn(owner)) {
      findings.add(method, Problem.RPC_OUTSIDE_CLASS, method, owner);
    }
  }

  private static void checkOwner(Element property, Findings findings) {
    Element owner = Objects.requireNonNull(property.getEnclosingElement());
    // A record's annotation is on the field and on the accessor, and one error is enough.
    boolean repeat =
        owner.getKind() == ElementKind.RECORD
            && property.getKind() != ElementKind.FIELD
            && ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
                .anyMatch(
                    field ->
                        field.getSimpleName().equals(property.getSimpleName())
                            && Mark.PROPERTY.isOn(field));
    if (!Mark.REPLICATED.isOn(owner) && !repeat) {
      findings.add(property, Problem.PROPERTY_OUTSIDE_CLASS, property, owner);
    }
  }

  private void generate(boolean last, Findings findings) {
    Findings ofSettings = new Findings();
    SchemaSettings settings = SchemaSettings.read(mirrors, index.holders(mirrors), ofSettings);
    if (ofSettings.awaitsType() && !last) {
      return;
    }
    if (lockFileStep != null && catalog.isWaiting()) {
      lockFileStep.plan(settings);
    }
    // After an error the classes are still checked, so that one build shows every mistake.
    boolean mayWrite = !failed && ofSettings.isClean();
    boolean wroteSources = classStep.run(settings.adapters(), last, mayWrite, findings);
    // New sources bring another round, in which other processors' classes may arrive too. The
    // schema cannot wait for the last round: what is written then cannot be imported.
    if (last || !(wroteSources || catalog.isWaiting())) {
      schemaDone = true;
      findings.addAll(ofSettings);
      schemaStep.run(settings, mayWrite, findings);
    }
  }
}
