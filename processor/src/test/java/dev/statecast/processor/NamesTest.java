package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.shape.Api;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  @TempDir Path folder;

  /** Builds, loads the schema, and has protoc check the .proto. */
  private Project accepted(String packageName, String... sources) throws Exception {
    Project project = new Project(folder).build(sources);
    assertThat(
            project.classesOf(packageName.isEmpty() ? "GameSchema" : packageName + ".GameSchema"))
        .isNotEmpty();
    Protoc.assertAgrees(project, packageName);
    return project;
  }

  private void acceptedIn(String packageName, String... sources) throws Exception {
    String header = packageName.isEmpty() ? "package default; " : "package " + packageName + "; ";
    accepted(packageName, Stream.of(sources).map(header::concat).toArray(String[]::new));
  }

  /** An inherited member type would hide a game's class, and JavaPoet cannot see that. */
  @Test
  void generatedClassesInheritNoMemberType() throws Exception {
    List<ClassName> neverInherited =
        List.of(Api.CONNECTION, Api.PREDICTED_METHOD, Api.PROCEDURE, Api.WORLD);
    for (Field constant : Api.class.getFields()) {
      if (constant.get(null) instanceof ClassName name && !neverInherited.contains(name)) {
        assertThat(Class.forName(name.reflectionName()).getClasses()).isEmpty();
      }
    }
  }

  @Test
  void awkwardMembers() throws Exception {
    String names =
        "isDefault Class class_ descriptor message optional state größe 生命 hitPoints hit_points hp HP Hp x_pos xPos mask value out i x X type description description_2 uses instance shape itemShape xHandle field fields actor table row words to from property previous nullFields null_fields kind _1 __ $ a$b empty serializedSize";
    List<String> all = List.of(names.split(" ", -1));
    String list = String.join(", ", all);
    Project project =
        accepted(
            "game",
            "@Replicated class Open { @ReplicatedProperty int " + list + "; }",
            "@Replicated class Closed { @ReplicatedProperty private Item "
                + list
                + "; @ReplicatedProperty Stats stats; @ReplicatedProperty Mode mode; }",
            "@ReplicatedStruct class Stats { private List<String> " + list + "; }",
            "record Item("
                + all.stream().map(name -> "Item " + name).collect(Collectors.joining(", "))
                + ") {}",
            "enum Mode { NULL, MODE_NULL, " + list + " }");
    Description description = Description.parse(project.description("game.GameSchema"));
    assertThat(
            description.require(Declaration.Kind.CLASS, "Open").members().stream()
                .map(Member::name)
                .toList())
        .containsExactlyElementsIn(all);
  }

  @ParameterizedTest
  @ValueSource(strings = {"game", ""})
  void classesThatHideTheOnesWeUse(String packageName) throws Exception {
    List<String> sources = new ArrayList<>();
    for (String name :
        "Character Object String Integer Float Override Class Throwable Error Table Fields Shapes State Type StateType Replicator Map Layer Message größe"
            .split(" ", -1)) {
      sources.add(
          "@Replicated public class %1$s { @ReplicatedProperty private %1$s same; @ReplicatedProperty java.lang.Character letter; @ReplicatedProperty java.lang.String text; @ReplicatedProperty float x; private %1$s() {} }"
              .formatted(name));
    }
    acceptedIn(packageName, sources.toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"game", ""})
  void valueTypesThatHideTheOnesWeUse(String packageName) throws Exception {
    acceptedIn(
        packageName,
        "enum Type { A }",
        "record Entry(Type type) {}",
        "record Frame(Map<Entry, Entry> entries) {}",
        "record Parts(int a) {}",
        "record Shape(int a) {}",
        "record string(int a) {}",
        "record EntryStruct(int a) {}",
        "@ReplicatedStruct class Stats { Parts parts; Type type; }",
        "sealed interface Goal { record Kind() implements Goal {} interface A { record Same() implements Goal {} } interface B { record Same() implements Goal {} } }",
        "@Replicated class Hero { @ReplicatedProperty Type type; @ReplicatedProperty List<Type> types; @ReplicatedProperty Frame frame; @ReplicatedProperty Shape shape; @ReplicatedProperty string text; @ReplicatedProperty Stats stats; @ReplicatedProperty Goal goal; @ReplicatedProperty EntryStruct other; }");
  }

  @Test
  void recordsNamedLikeTheMethodsOfAReplicator() throws Exception {
    acceptedIn(
        "game",
        "record State(int a) {}",
        "record Record(State state, List<Record> more) {}",
        "record Pair<T>(T first) {}",
        "record StatePair() {}",
        "@Replicated class Hero { @ReplicatedProperty Record record; @ReplicatedProperty Pair<State> pair; @ReplicatedProperty StatePair other; }");
  }

  @Test
  void aNameSettlesClashes() throws Exception {
    Project project =
        accepted(
            "game",
            "package game.a; @Replicated public class Hero { public enum Mode { A } @ReplicatedProperty Mode mode; }",
            "package game.b; @Replicated(name = \"Villain\") public class Hero extends game.a.Hero { enum Mode { A } @ReplicatedProperty Mode mode; @ReplicatedProperty game.a.Hero other; }",
            "@Replicated(name = \"Avatar\") class Player {}",
            "@Replicated class PlayerState {}");
    assertThat(project.classesOf("game.GameSchema"))
        .containsExactly("Avatar", "Hero", "PlayerState", "Villain");
  }

  @Test
  void packagesNamedLikeGeneratedVariables() throws Exception {
    List<String> sources = new ArrayList<>();
    StringBuilder fields = new StringBuilder();
    for (String name : List.of("actor", "from", "references", "value", "values", "world")) {
      sources.add("package %s; @ReplicatedStruct public class Stats { int x; }".formatted(name));
      fields.append("@ReplicatedProperty %1$s.Stats %1$s;".formatted(name));
    }
    sources.add("@ReplicatedStruct class Stats { value.Stats a; from.Stats b; }");
    sources.add("@ReplicatedEvent record Told(Stats a, value.Stats b, from.Stats c) {}");
    sources.add(
        "@Replicated class Hero { "
            + fields
            + " @Rpc(To.OWNER) void tell(Stats a, world.Stats b, values.Stats c) {} }");

    accepted("game", sources.toArray(String[]::new));
  }

  @Test
  void classesNamedLikePackagesThatNeedNoSpellingOut() throws Exception {
    acceptedIn(
        "game",
        "@Replicated class java { @ReplicatedProperty private String name; }",
        "@Replicated class dev { @ReplicatedProperty List<game.Mode> modes; }",
        "@Replicated class game { enum Mode { A } @ReplicatedProperty Mode mode; }");
  }

  @Test
  void theDefaultPackage() throws Exception {
    accepted(
        "",
        "package default; enum Mode { A }",
        "package default; @ReplicatedStruct class Stats { Mode mode; }",
        "package default; @Replicated class Hero { @ReplicatedProperty private Stats stats; }");
  }

  @Test
  void packagesWithNothingInCommon() throws Exception {
    accepted(
        "alpha", "package beta; @Replicated class B {}", "package alpha; @Replicated class A {}");
  }

  @Test
  void aWideClassWhoseDescriptionNeedsSeveralConstants() throws Exception {
    String fields =
        IntStream.range(0, 300)
            .mapToObj(i -> "p".repeat(220) + i)
            .collect(Collectors.joining(", "));
    Project engine =
        accepted(
            "game",
            "@Replicated public class Wide { enum Mode { A } @ReplicatedProperty Mode mode; @ReplicatedProperty private long "
                + fields
                + "; }");
    Project game =
        new Project(folder.resolve("game"))
            .dependsOn(engine)
            .build("package other; @Replicated class Wider extends game.Wide {}");
    assertThat(
            Description.parse(game.description("other.GameSchema"))
                .require(Declaration.Kind.CLASS, "Wide")
                .members())
        .hasSize(301);
    assertThat(game.outputs().get("other/game.proto")).contains("p299 = ");
  }

  @Test
  void aDeepHierarchyThatHidesOneField() throws Exception {
    Project project =
        accepted(
            "game",
            IntStream.range(0, 12)
                .mapToObj(
                    i ->
                        "@Replicated class C"
                            + i
                            + (i == 0 ? "" : " extends C" + (i - 1))
                            + " { @ReplicatedProperty int x; }")
                .toArray(String[]::new));
    assertThat(project.description("game.GameSchema"))
        .containsMatch("class C11 = \\d+ extends=C10\nC11.x = 1 int");
  }
}
