package dev.statecast.processor;

import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Index;
import dev.statecast.processor.build.KeptFile;
import dev.statecast.processor.build.Output;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.lock.Lock;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.read.ClassReaders;
import dev.statecast.processor.read.GeneratedNames;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.ParameterNames;
import dev.statecast.processor.read.SchemaSettings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each round of a compilation does. It keeps names and models from one round to the
 * next, never elements, which a compiler may replace.
 */
final class Rounds {
  private final Mirrors mirrors;
  private final Output output;
  private final Catalog catalog;
  private final Discovery discovery;
  private final NamingStep namingStep;
  private final ClassStep classStep;
  private final SchemaStep schemaStep;
  private final Index index;
  private final KeptFile parameterFile;
  private final ParameterNames parameterNames;
  private final @Nullable LockFileStep lockFileStep;
  private boolean started;
  private boolean isNamed;
  private boolean failed;
  private boolean schemaDone;

  Rounds(ProcessingEnvironment environment, Options options, Findings findings) {
    mirrors = new Mirrors(environment.getElementUtils(), environment.getTypeUtils());
    output = new Output(environment.getFiler(), mirrors);

    index = Index.read(environment.getFiler());
    parameterFile = new KeptFile(environment.getFiler(), ParameterNames.PATH);
    parameterNames = new ParameterNames(mirrors, parameterFile.read());
    ClassReaders readers = new ClassReaders(mirrors, parameterNames, new GeneratedNames(mirrors));
    catalog = new Catalog(mirrors, readers);
    discovery = new Discovery(mirrors, catalog, index);
    Lock lock = options.lock() == null ? null : Lock.open(options.lock(), findings);
    lockFileStep = lock == null ? null : new LockFileStep(mirrors, catalog, index, lock, readers);
    Numbering numbering = lock == null ? Numbering.BY_NAME : lock.numbering();
    failed = !findings.isClean();
    namingStep = new NamingStep(mirrors, catalog, index, readers.names(), numbering);
    classStep = new ClassStep(mirrors, catalog, output, options, numbering, readers);
    String folder = options.typeScript();
    TypeScriptStep typeScriptStep =
        folder == null ? null : new TypeScriptStep(mirrors, parameterNames, output, folder);
    schemaStep =
        new SchemaStep(mirrors, catalog, output, index, numbering, lockFileStep, typeScriptStep);
  }

  void run(Set<? extends TypeElement> annotations, RoundEnvironment round, Findings findings) {
    boolean last = round.processingOver();
    failed |= round.errorRaised();
    discovery.run(annotations, round, schemaDone, findings);
    if (!started) {
      failed |= !findings.isClean();
      if (!index.hasMarks(mirrors)) {
        return;
      }
      started = true;
      index.refresh(mirrors).forEach(catalog::await);
    }
    boolean isFirst = !isNamed;
    if (!schemaDone) {
      generate(last, findings);
    }
    failed |= !findings.isClean();
    // After an error no ordinary round follows, and javac warns of each file made in the last.
    if ((!isFirst || failed || last) && !round.errorRaised()) {
      output.flush();
    }
    if (last && !failed) {
      output.resource("", Index.PATH, index.toString().getBytes(StandardCharsets.UTF_8), List.of());
      parameterFile.write(parameterNames.text());
    }
  }

  private void generate(boolean last, Findings findings) {
    Findings ofSettings = new Findings();
    SchemaSettings settings = SchemaSettings.read(mirrors, index.holders(mirrors), ofSettings);
    if (ofSettings.awaitsType() && !last) {
      return;
    }
    settings.types().structs().addOwn(index.classes(), index.structSubclasses());
    if (!isNamed || catalog.isWaiting()) {
      isNamed = true;
      planLock(settings);
      if (namingStep.run()) {
        // Any other class may name the code that is missing.
        index.classes().stream()
            .filter(name -> !catalog.isOfThisCompilation(name))
            .forEach(catalog::await);
        planLock(settings);
      }
    }
    // After an error the classes are still checked, so that one build shows every mistake.
    boolean mayWrite = !failed && ofSettings.isClean();
    boolean wroteSources = classStep.run(settings.types(), last, mayWrite, findings);
    // New sources bring another round, in which other processors' classes may arrive too. The
    // schema cannot wait for the last round: what is written then cannot be imported.
    if (last || !(wroteSources || catalog.isWaiting())) {
      schemaDone = true;
      findings.addAll(ofSettings);
      schemaStep.run(settings, mayWrite, findings);
    }
  }

  private void planLock(SchemaSettings settings) {
    if (lockFileStep != null) {
      lockFileStep.plan(settings);
    }
  }
}
