package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compiler;
import dev.statecast.processor.check.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsTest {
  private static final String HERO = "@Replicated public class Hero { @ReplicatedProperty int x; }";

  @TempDir Path folder;

  /** A mistake that takes more than sources to make. */
  private interface Setup {
    List<Diagnostic<? extends JavaFileObject>> compile(Project project, Project library)
        throws Exception;
  }

  private static final Map<Problem, Setup> SETUPS =
      Map.ofEntries(
          setup(
              Problem.INVALID_OPTION,
              (project, library) ->
                  project.option("-Astatecast.privateAccess=unsafe").compile(HERO)),
          setup(
              Problem.NO_TYPESCRIPT_FOLDER,
              (project, library) -> project.option("-Astatecast.typescript=").compile(HERO)),
          setup(
              Problem.SHARED_TYPESCRIPT_FILE,
              (project, library) -> {
                String option = "-Astatecast.typescript=" + project.classes;
                library.option(option).build("package lib; @Replicated class Chest {}");
                return project.dependsOn(library).option(option).compile(HERO);
              }),
          setup(
              Problem.FOREIGN_FILE,
              (project, library) -> {
                Files.writeString(project.classes.resolve("GameSchema.ts"), "export {};");
                return project.option("-Astatecast.typescript=" + project.classes).compile(HERO);
              }),
          setup(Problem.INVALID_LOCK, withLock("Hero", HERO)),
          setup(
              Problem.STALE_LOCK,
              (project, library) ->
                  project
                      .option("-Astatecast.lock=" + project.classes.resolve("game.lock"))
                      .compile(HERO)),
          setup(
              Problem.BREAKING_CHANGE, withLock("statecast-lock 1\nclass Hero = 1 net-id=1", HERO)),
          setup(
              Problem.UNKNOWN_FORMER_NAME,
              withLock(
                  "statecast-lock 1\nclass Knight = 1",
                  "@Replicated(formerly = \"Night\") class Hero {}")),
          setup(
              Problem.MISSING_RUNTIME,
              (project, library) -> project.withoutRuntime().compile(HERO)),
          setup(
              Problem.MISSING_PREDICTION,
              (project, library) ->
                  project.compile("@Replicated class Hero { @Predicted void fall() {} }")),
          setup(
              Problem.NOT_PROCESSED,
              (project, library) ->
                  project
                      .dependsOn(library.option("-proc:none").build(HERO))
                      .compile("@Replicated class Mage extends Hero {}")),
          setup(
              Problem.STALE_BUILD,
              (project, library) -> {
                library.build(
                    "public enum Mode { A }",
                    "@Replicated public class Hero { @ReplicatedProperty Mode mode; }");
                return project
                    .dependsOn(library)
                    .option("-Xlint:-processing")
                    .compile(
                        "public enum Mode { A, B }",
                        "@Replicated class Mage extends Hero { @ReplicatedProperty Mode next; }");
              }),
          setup(
              Problem.LATE_CLASS,
              (project, library) ->
                  project
                      .alongside(new OtherProcessor(2, "Late", "@Replicated class Late {}"))
                      .compile(HERO)),
          setup(
              Problem.CANNOT_WRITE,
              (project, library) ->
                  project
                      .alongside(new OtherProcessor(1, "HeroState", "class HeroState {}"))
                      .compile(HERO)),
          setup(Problem.TOO_MANY_CLASSES, withLock("statecast-lock 1\nclass Old = 18999", HERO)),
          setup(
              Problem.AMBIGUOUS_LOCK,
              withLock(
                  "statecast-lock 1\nclass Hero = 1",
                  "class A { @Replicated static class Hero {} } class D { @Replicated static class Hero {} }")));

  private static Map.Entry<Problem, Setup> setup(Problem problem, Setup setup) {
    return Map.entry(problem, setup);
  }

  private static List<Misuse> misuses() {
    return Stream.of(
            Misuse.ofClasses(),
            Misuse.ofProperties(),
            Misuse.ofCalls(),
            Misuse.ofPredicted(),
            Misuse.ofTypes())
        .flatMap(List::stream)
        .toList();
  }

  @TestFactory
  Stream<DynamicTest> eachMisuseIsOneErrorOnItsLine() {
    return misuses().stream()
        .map(
            misuse ->
                DynamicTest.dynamicTest(
                    misuse.problem() + ": " + misuse.says(), () -> check(misuse)));
  }

  private static void check(Misuse misuse) throws IOException {
    var errors =
        Compiler.javac()
            .withProcessors(new StatecastProcessor())
            .compile(misuse.sources().stream().map(Project::source).toList())
            .errors();
    // Javac adds its own error for a type that it cannot find.
    var ours =
        errors.stream()
            .filter(
                error ->
                    misuse.problem() != Problem.UNRESOLVED_TYPE
                        || !error.getCode().contains("cant.resolve"))
            .toList();
    assertThat(ours).hasSize(1);
    var error = ours.get(0);
    assertThat(error.getMessage(Locale.ROOT)).startsWith(misuse.problem().tag());
    assertThat(error.getMessage(Locale.ROOT)).contains(misuse.says());
    assertThat(
            error
                .getSource()
                .getCharContent(true)
                .toString()
                .lines()
                .toList()
                .get((int) error.getLineNumber() - 1))
        .endsWith("//!");
  }

  @TestFactory
  Stream<DynamicTest> eachFaultyBuildIsOneError() {
    return new TreeMap<>(SETUPS)
        .entrySet().stream()
            .map(
                setup ->
                    DynamicTest.dynamicTest(
                        setup.getKey().name(),
                        () -> {
                          Path root = folder.resolve(setup.getKey().name());
                          assertThat(
                                  tags(
                                      setup
                                          .getValue()
                                          .compile(
                                              new Project(root.resolve("game")),
                                              new Project(root.resolve("library")))))
                              .containsExactly(setup.getKey().tag());
                        }));
  }

  @Test
  void aFaultOfOursIsAnErrorAndNoCrash() {
    Processor sabotaged = new Saboteur();
    var errors = Compiler.javac().withProcessors(sabotaged).compile(Project.source(HERO)).errors();
    assertThat(tags(errors)).containsExactly(Problem.INTERNAL_ERROR.tag());
    assertThat(errors.get(0).getMessage(Locale.ROOT)).contains("NullPointerException");
  }

  @Test
  void everyProblemHasACompileTest() {
    Set<Problem> tested = EnumSet.of(Problem.INTERNAL_ERROR);
    tested.addAll(SETUPS.keySet());
    misuses().forEach(misuse -> tested.add(misuse.problem()));
    assertThat(tested).containsExactlyElementsIn(Problem.values());
  }

  @Test
  void theManualListsEveryTag() throws IOException {
    List<String> listed =
        Pattern.compile("^\\| `(\\[\\w+])` \\| [^|]+ \\| [^|]+ \\|$", Pattern.MULTILINE)
            .matcher(Files.readString(Path.of("../docs/reference/errors.md")))
            .results()
            .map(row -> row.group(1))
            .toList();
    assertThat(listed)
        .containsExactlyElementsIn(Stream.of(Problem.values()).map(Problem::tag).toList());
  }

  @Test
  void oneBuildShowsEveryMistake() throws IOException {
    var errors =
        new Project(folder)
            .compile(
                """
                @Replicated(netId = 1) class A {
                  @ReplicatedProperty static int count;
                  @ReplicatedProperty(onChange = "gone") Object any;
                  @ReplicatedProperty Runnable task;
                }""",
                "@Replicated(netId = 1) class B {}",
                "class C { @ReplicatedProperty int x; }");
    assertThat(tags(errors))
        .containsExactlyElementsIn(
            Stream.of(
                    Problem.STATIC_PROPERTY,
                    Problem.NO_ON_CHANGE,
                    Problem.UNSUPPORTED_TYPE,
                    Problem.NO_ACTOR_FITS,
                    Problem.DUPLICATE_NET_ID,
                    Problem.PROPERTY_OUTSIDE_CLASS)
                .map(Problem::tag)
                .toList());
  }

  private static List<String> tags(List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    return diagnostics.stream()
        .map(diagnostic -> diagnostic.getMessage(Locale.ROOT).replaceFirst("(?s)(?<=]) .*", ""))
        .toList();
  }

  /** Runs the processor with no round to work on. */
  private static final class Saboteur extends AbstractProcessor {
    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      Processor processor = new StatecastProcessor();
      processor.init(processingEnv);
      if (!annotations.isEmpty()) {
        processor.process(annotations, null);
      }
      return false;
    }
  }

  private static Setup withLock(String lock, String source) {
    return (project, library) ->
        project
            .option(
                "-Astatecast.lock=" + Files.writeString(project.classes.resolve("game.lock"), lock))
            .compile(source);
  }
}
