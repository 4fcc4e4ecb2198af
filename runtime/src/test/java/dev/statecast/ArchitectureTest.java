package dev.statecast;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.statecast.internal.tick.Core;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the runtime to the layout in docs/architecture.md. No class is exempt. */
class ArchitectureTest {
  private static final String INTERNAL = "dev.statecast.internal.";

  /** Each may use those before it. */
  private static final List<String> BASE =
      List.of(
          "util",
          "address",
          "wire",
          "edit",
          "schema",
          "asset",
          "construct",
          "value",
          "shape",
          "model",
          "mem",
          "conditions",
          "jfr");

  private static final List<String> CORE =
      List.of(
          "environment",
          "state",
          "encoding",
          "net",
          "authority",
          "call",
          "send",
          "receive",
          "channel",
          "tick");

  /** Each may use the base, the core, and the packages that are listed for it. */
  private static final Map<String, Set<String>> FEATURES =
      Map.ofEntries(
          Map.entry("json", Set.of()),
          Map.entry("placement", Set.of()),
          Map.entry("identity", Set.of()),
          Map.entry("interpolate", Set.of()),
          Map.entry("loan", Set.of()),
          Map.entry("resume", Set.of()),
          Map.entry("tracking", Set.of()),
          Map.entry("grid", Set.of("placement")),
          Map.entry("save.file", Set.of()),
          Map.entry("save", Set.of("save.file", "json", "placement", "identity")),
          Map.entry("cluster", Set.of("grid", "resume", "placement", "identity")),
          Map.entry("probe", Set.of("grid", "cluster")));

  /** The wiring, which may use everything. */
  private static final String ENGINE = "engine";

  private static final Pattern FEATURE_WORD =
      Pattern.compile(
          "(?i)cluster|loan|\\blen[dt](?:s|er|ing)?\\b|borrow|(?<!p)resum|grid|interpolat");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importLocations(
              List.of(
                  Location.of(World.class.getProtectionDomain().getCodeSource().getLocation())));

  /** By the name of each top-level class, those that it or its nested classes use. */
  private static final Map<String, Set<String>> USES = dependencies();

  @Test
  void everyPackageHasItsPlace() {
    assertThat(new TreeSet<>(classCounts().keySet()))
        .containsExactlyElementsIn(
            Stream.of(BASE, CORE, FEATURES.keySet(), Set.of(ENGINE))
                .flatMap(each -> each.stream())
                .toList());
  }

  /** A public type counts as all that it uses, so no package can reach upward through a facade. */
  @Test
  void packagesDependOneWay() {
    List<String> violations = new ArrayList<>();
    for (String user : internalClasses()) {
      for (String used : reachable(user, name -> !isInternal(name))) {
        if (isInternal(used) && !mayUse(packageOf(user), packageOf(used))) {
          violations.add(user + " -> " + used);
        }
      }
    }
    assertThat(violations).isEmpty();
  }

  @Test
  void noPackageHasOverFortyClasses() {
    classCounts().forEach((name, count) -> assertWithMessage(name).that(count).isAtMost(40));
  }

  @Test
  void noCycleHasOverTwentyClasses() {
    Map<String, Set<String>> reach = new TreeMap<>();
    internalClasses()
        .forEach(name -> reach.put(name, reachable(name, ArchitectureTest::isInternal)));
    reach.forEach(
        (name, reached) -> {
          List<String> cycle =
              reached.stream()
                  .filter(other -> isInternal(other) && reach.get(other).contains(name))
                  .toList();
          assertWithMessage("%s", cycle).that(cycle.size()).isAtMost(20);
        });
  }

  @Test
  void noPartKeepsTheWholeCore() {
    noFields()
        .that()
        .areDeclaredInClassesThat()
        .resideInAPackage(INTERNAL + ".")
        .should()
        .haveRawType(JavaClass.Predicates.assignableTo(Core.class))
        .check(CLASSES);
  }

  /** Messages to the game may name the public API, so strings are left out. */
  @Test
  void theCoreNamesNoFeatureEvenInAComment() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String name : CORE) {
      for (Path file : sourcesOf("main", name)) {
        Files.readAllLines(file).stream()
            .filter(line -> FEATURE_WORD.matcher(line.replaceAll("\".*\"", "")).find())
            .forEach(line -> lines.add(file.getFileName() + ": " + line.strip()));
      }
    }
    assertThat(lines).isEmpty();
  }

  @Test
  void everyPackageIsDescribedAndTested() throws IOException {
    for (String name : classCounts().keySet()) {
      assertWithMessage("the description of %s", name)
          .that(
              sourcesOf("main", name).stream().anyMatch(file -> file.endsWith("package-info.java")))
          .isTrue();
      assertWithMessage("the tests of %s", name)
          .that(
              sourcesOf("test", name).stream()
                  .anyMatch(file -> file.toString().endsWith("Test.java")))
          .isTrue();
    }
  }

  private static boolean mayUse(String user, String used) {
    List<String> order = Stream.concat(BASE.stream(), CORE.stream()).toList();
    if (user.equals(used) || user.equals(ENGINE)) {
      return true;
    } else if (FEATURES.containsKey(user)) {
      return order.contains(used) || FEATURES.get(user).contains(used);
    }
    return order.subList(0, order.indexOf(user)).contains(used);
  }

  /** What a class uses, and what is used in turn by those that pass a test. */
  private static Set<String> reachable(String start, Predicate<String> isFollowed) {
    Set<String> reached = new TreeSet<>();
    Deque<String> open = new ArrayDeque<>(USES.get(start));
    for (String next = open.poll(); next != null; next = open.poll()) {
      if (reached.add(next) && isFollowed.test(next)) {
        open.addAll(USES.get(next));
      }
    }
    return reached;
  }

  private static Map<String, Set<String>> dependencies() {
    Map<String, Set<String>> uses = new TreeMap<>();
    for (JavaClass type : CLASSES) {
      if (!type.getSimpleName().endsWith("-info")) {
        Set<String> used = uses.computeIfAbsent(topLevel(type), name -> new TreeSet<>());
        type.getDirectDependenciesFromSelf().stream()
            .map(dependency -> dependency.getTargetClass().getBaseComponentType())
            .filter(target -> CLASSES.contain(target.getName()))
            .forEach(target -> used.add(topLevel(target)));
      }
    }
    return uses;
  }

  private static Map<String, Long> classCounts() {
    return internalClasses().stream().collect(groupingBy(ArchitectureTest::packageOf, counting()));
  }

  private static List<String> internalClasses() {
    return USES.keySet().stream().filter(ArchitectureTest::isInternal).toList();
  }

  private static List<Path> sourcesOf(String set, String internalPackage) throws IOException {
    Path folder = Path.of("src", set, "java", (INTERNAL + internalPackage).replace('.', '/'));
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private static String topLevel(JavaClass type) {
    return type.getName().replaceFirst("\\$.*", "");
  }

  private static boolean isInternal(String className) {
    return className.startsWith(INTERNAL);
  }

  private static String packageOf(String className) {
    return className.substring(INTERNAL.length(), className.lastIndexOf('.'));
  }
}
