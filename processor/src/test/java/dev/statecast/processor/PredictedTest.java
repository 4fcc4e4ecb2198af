package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.processor.Branch.messages;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What predicted methods generate, and what a lock makes of their changes. */
class PredictedTest {
  private static final String SCHEMA = "game.GameSchema";
  private static final String STEP = "import dev.statecast.prediction.Step; ";
  private static final String MOVE = "public record Move(float x) {}";
  private static final String PREDICTED = "@Predicted private void move(Move keys, Step step) {}";
  private static final String RPC = "@Rpc(To.AUTHORITY) private void move(Move keys) {}";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name)).withPrediction();
  }

  private static String hero(String members) {
    return STEP + "@Replicated public class Hero {\n" + members + "\n}";
  }

  private static List<String> methodsOf(Project project, String schema) throws Exception {
    return project.description(schema).lines().filter(line -> line.startsWith("rpc ")).toList();
  }

  private Branch locked(String... sources) throws IOException {
    Branch branch = new Branch(folder);
    branch.updating().withPrediction().build(sources);
    return branch;
  }

  @Test
  void theyAreNumberedAmongTheRpcsAndHaveNoStub() throws Exception {
    Project project =
        project("game")
            .build(
                MOVE,
                hero(
                    PREDICTED
                        + "@Rpc(To.OWNER) void greet() {}"
                        + "@Predicted(formerly = \"drop\") void fall(Step step) {}"));
    assertThat(project.description(SCHEMA).lines().filter(line -> line.contains("Hero$")).toList())
        .containsExactly(
            "rpc Hero$fall = 1 class=Hero formerly=Hero$drop to=STEP",
            "rpc Hero$greet = 2 class=Hero to=OWNER",
            "rpc Hero$move = 3 class=Hero to=STEP",
            "Hero$move.arg1 = 1 struct:game.Move");
    String code = project.outputs().get("game/HeroRpc.java");
    assertThat(code).contains("void greet(");
    assertThat(code).doesNotContainMatch("void (move|fall)\\(");
  }

  @Test
  void aGameWithoutThemHearsNothingOfPrediction() throws Exception {
    Project project =
        new Project(folder).build(MOVE, "@Replicated public class Hero {" + RPC + "}");
    assertThat(String.join("", project.outputs().values()))
        .doesNotContainMatch("[Pp]redict|NumberedMethod|Inputs|StepReport");
  }

  @ParameterizedTest
  @ValueSource(strings = {"handle", "field"})
  void awkwardClassesMethodsAndInputsCompile(String access) throws Exception {
    Project project =
        project(access)
            .option("-Astatecast.privateAccess=" + access)
            .option("-Xdoclint:all,-missing")
            .build(
                "record Inputs(Hero<?> target, Inputs before) {}",
                "record InputTrack(StepReport report, Driven driven, Exact exact) {}",
                "record StepReport() {}",
                "enum Driven { A }",
                "@ReplicatedStruct class Exact { int x; static class Finer extends Exact { int y; } }",
                "record Step(PredictedMethod method, HeroTextsInput clash) {}",
                "record PredictedMethod() {}",
                "record HeroTextsInput() {}",
                "sealed interface Order { record Go(int to) implements Order {} record Halt() implements Order {} }",
                """
                @Replicated abstract class Hero<T> {
                  private record Secret(int x) {}
                  private enum Gear { LOW }
                  @Predicted abstract void plain(Inputs actor, $ input);
                  void plain(long times) {}
                  @Predicted protected void risky(InputTrack track, $ step) throws Throwable {}
                  @Predicted private void texts(Step own, $ step) throws java.io.IOException {}
                  @Predicted void whisper(Secret secret, $ step) {}
                  @Predicted void shift(Gear gear, $ step) {}
                  @Predicted void obey(Order order, $ step) {}
                  @Predicted void aim(Exact exact, $ step) {}
                  @Predicted void refine(Exact.Finer finer, $ step) {}
                  @Predicted void hitPoints($ step) {}
                  @Predicted void hit_points($ step) {}
                  @Deprecated @Predicted private void old($ step) {}
                  @Replicated class Limb { @Predicted void swing(Driven how, $ step) {} }
                  @Replicated private static class Ghost {
                    @Predicted void drift(Driven how, $ step) {}
                    @Predicted private void fade($ step) {}
                  }
                }"""
                    .replace("$", "dev.statecast.prediction.Step"),
                STEP
                    + """
                    class Mage extends Hero<String> {
                      @Override void plain(Inputs inputs, Step step) {}
                      @Predicted void old(Step step) {}
                    }""");
    assertThat(methodsOf(project, SCHEMA)).hasSize(15);
    assertThat(project.outputs().get("game/game.proto")).contains("\nmessage Inputs {");
    Protoc.assertAgrees(project, "game");
    assertThat(Files.readString(project.classes.resolve("META-INF/proguard/" + SCHEMA + ".pro")))
        .contains("game.Hero$Secret");
  }

  @Test
  void aPartialCompileEqualsACleanOne() throws Exception {
    String other = "@Replicated class Able { @Rpc(To.OWNER) void wave() {} }";
    assertThat(
            project("partial")
                .build(MOVE, hero(RPC))
                .incremental()
                .build(hero(PREDICTED))
                .build(other)
                .outputs())
        .isEqualTo(project("clean").build(MOVE, hero(PREDICTED), other).outputs());
  }

  @Test
  void theLastOneLeavesThoughItsCodeStays() throws Exception {
    Project project = project("game").build(MOVE, hero(PREDICTED));
    project.incremental().build(hero("")).build("@Replicated class Other {}");
    assertThat(methodsOf(project, SCHEMA)).isEmpty();
    assertThat(project.outputs().get("game/game.proto")).doesNotContain("StepReport");
  }

  @Test
  void anHeirInAnotherModuleCompilesWithoutThePredictionModule() throws Exception {
    Project heir =
        new Project(folder.resolve("heir"))
            .dependsOn(project("engine").build(MOVE, hero(PREDICTED)))
            .build("package mod; @Replicated class Mage extends game.Hero {}");
    assertThat(methodsOf(heir, "mod.GameSchema"))
        .containsExactly("rpc Hero$move = 1 class=Hero to=STEP");
    assertThat(heir.outputs().get("mod/game.proto")).contains("StepReport");
  }

  @Test
  void theMissingModuleIsNamedThoughStepIsUnresolved() throws Exception {
    assertThat(messages(new Project(folder).compile(MOVE, hero(PREDICTED))))
        .contains("dev.statecast:statecast-prediction");
  }

  @Test
  void aSaveIsTheSameWithAndWithoutThem() throws Exception {
    String gold = "@ReplicatedProperty int gold = 7;";
    String saver =
        """
        public class Saver {
          private Saver() {}
          public static byte[] save() throws java.io.IOException {
            try (var world = new dev.statecast.World(GameSchema.get())) {
              var out = new java.io.ByteArrayOutputStream();
              world.spawn(new Hero());
              world.saveAll(out);
              return out.toByteArray();
            }
          }
        }""";
    Project with = project("with").build(MOVE, hero(gold + PREDICTED), saver);
    Project without = project("without").build(hero(gold), saver);
    assertThat(with.call("game.Saver", "save")).isEqualTo(without.call("game.Saver", "save"));
  }

  @Test
  void aLockHasTheInputsNameAndFollowsRenames() throws Exception {
    Branch branch = locked(MOVE, hero(PREDICTED));
    assertThat(branch.entries().stream().filter(line -> line.contains("Hero$")).toList())
        .containsExactly(
            "rpc Hero$move = 1 class=Hero to=STEP",
            "Hero$move.arg1 = 1 struct:game.Move parameter=keys");
    String renamed = "@Predicted(formerly = \"move\") void walk(Keys input, Step step) {}";
    assertThat(locked("record Keys(float x, boolean jump) {}", hero(renamed)).entries())
        .containsAtLeast(
            "rpc Hero$walk = 1 class=Hero formerly=Hero$move to=STEP",
            "Hero$walk.arg1 = 1 struct:game.Keys parameter=input");
  }

  @Test
  void anRpcThatBecomesPredictedIsBreaking() throws Exception {
    assertBreaks(RPC, PREDICTED, "Hero$move changed from an RPC to a predicted method.");
  }

  @Test
  void aPredictedMethodThatBecomesAnRpcIsBreaking() throws Exception {
    assertBreaks(PREDICTED, RPC, "Hero$move changed from a predicted method to an RPC.");
  }

  @Test
  void anotherInputIsBreaking() throws Exception {
    assertBreaks(
        PREDICTED,
        "@Predicted void move(Aim keys, Step step) {} record Aim(int angle) {}",
        "Hero$move.arg1 changed its type from struct:game.Move to struct:game.Hero.Aim.");
  }

  private void assertBreaks(String before, String after, String message) throws IOException {
    var errors = locked(MOVE, hero(before)).updating().withPrediction().compile(MOVE, hero(after));
    assertThat(errors).hasSize(1);
    assertThat(messages(errors)).startsWith("[StatecastBreakingChange] " + message);
    assertThat(errors.get(0).getLineNumber()).isEqualTo(2);
  }
}
