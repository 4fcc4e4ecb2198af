package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.processor.Branch.messages;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the compiler does with a lock file. */
class LockTest {
  private static final String HERO =
      """
      @Replicated class Hero {
        @ReplicatedProperty int gold;
        @ReplicatedProperty Mode mode;
        @ReplicatedProperty Item item;
        enum Mode { IDLE, RUN }
        record Item(
            int count,
            String name) {}
      }
      """;
  private static final String RAT = "@Replicated class Rat { @ReplicatedProperty int teeth; }";

  @TempDir Path folder;
  private Branch branch;

  @BeforeEach
  void makeLock() throws IOException {
    branch = new Branch(folder).update(HERO, RAT);
  }

  @Test
  void aFirstLockHasTheNumbersOfABuildWithoutOne() throws Exception {
    Project unlocked = new Project(folder.resolve("unlocked")).build(HERO, RAT);
    assertThat(unlocked.description("game.GameSchema").lines().filter(line -> !line.isEmpty()))
        .containsExactlyElementsIn(branch.entries());
  }

  @Test
  void aLockThatMatchesIsNotRewritten() throws IOException {
    String saved = "\uFEFF" + branch.text().replace("\n", " \r\n\r\n");
    Files.writeString(branch.lock, saved);
    branch.checking().build(RAT, HERO.replace("IDLE, RUN", "RUN, IDLE"));
    assertThat(branch.update(HERO, RAT).text()).isEqualTo(saved);
  }

  @Test
  void aStaleLockFailsWithTheLinesAndTheCommand() throws IOException {
    String before = branch.text();
    String edited = RAT.replace("int teeth", "long teeth, age");
    assertThat(messages(branch.checking().compile(HERO, edited)).lines().map(String::strip))
        .containsExactly(
            "[StatecastStaleLock] The lock file "
                + branch.lock
                + " does not match the sources. To update it, compile once with"
                + " -Astatecast.lockMode=update",
            "- Rat.teeth = 1 int",
            "+ Rat.teeth = 1 long",
            "+ Rat.age = 2 long");
    assertThat(branch.text()).isEqualTo(before);
    branch.update(HERO, edited).checking().build(HERO, edited);
  }

  @Test
  void whatIsAddedTakesTheNextNumberWhateverItsName() throws Exception {
    List<String> before = branch.entries();
    Project project =
        branch
            .updating()
            .build(
                HERO.replace("int gold", "int age, gold")
                    .replace("IDLE", "DASH, IDLE")
                    .replace("int count", "int colour, int count"),
                RAT,
                "@Replicated class Bat {}");
    assertThat(branch.entries()).containsAtLeastElementsIn(before).inOrder();
    assertThat(branch.entries())
        .containsAtLeast(
            "class Bat = 3",
            "Hero.age = 4 int",
            "game.Hero.Mode.DASH = 3",
            "game.Hero.Item.colour = 3 int");
    assertThat(project.description("game.GameSchema").lines().filter(line -> !line.isEmpty()))
        .containsExactlyElementsIn(branch.entries());
  }

  @Test
  void aRemovedNumberIsReservedForGood() throws Exception {
    String less =
        HERO.replace("@ReplicatedProperty Mode mode;", "@ReplicatedProperty Mode next;")
            .replace(", RUN", "")
            .replace("int count,", "");
    branch.update(less);
    Project project =
        branch.updating().build(less.replace("IDLE", "IDLE, WALK"), "@Replicated class Bat {}");
    assertThat(branch.entries())
        .containsAtLeast(
            "class Rat = 2 removed=true",
            "class Bat = 3",
            "Hero.mode = 3 enum:game.Hero.Mode removed=true",
            "Hero.next = 4 enum:game.Hero.Mode",
            "game.Hero.Mode.RUN = 2 removed=true",
            "game.Hero.Mode.WALK = 3");
    String proto = project.outputs().get("game/game.proto");
    assertThat(proto).containsMatch("message GameChannelData \\{\\s+reserved 2;");
    assertThat(proto).containsMatch("message HeroState \\{\\s+reserved 3;");
    assertThat(proto).containsMatch("message \\w*Item \\{\\s+reserved 1;");
    assertThat(proto).containsMatch("enum \\w*Mode \\{\\s+reserved 2;");
    Protoc.assertAgrees(project, "game");
  }

  @Test
  void whatComesBackHasItsOldNumberAndMustHaveItsOldType() throws IOException {
    String before = branch.text();
    branch.update(RAT.replace("@ReplicatedProperty", ""));
    assertThat(messages(branch.updating().compile(HERO, RAT.replace("int", "float"))))
        .contains("Rat.teeth changed its type from int to float");
    assertThat(branch.update(HERO, RAT).text()).isEqualTo(before);
  }

  @Test
  void theLockRemembersARenameOnceTheSourcesForgetIt() throws Exception {
    String plain = "@Replicated class Mouse { @ReplicatedProperty int fangs; }";
    branch.update(
        HERO.replace("RUN", "@Formerly(\"RUN\") DASH"),
        plain
            .replace("@Replicated ", "@Replicated(formerly = \"Rat\") ")
            .replace("Property", "Property(formerly = \"teeth\")"));
    Project project = branch.checking().build(HERO.replace("RUN", "DASH"), plain);
    assertThat(project.description("game.GameSchema").lines())
        .containsAtLeast(
            "class Mouse = 2 formerly=Rat",
            "Mouse.fangs = 1 int formerly=teeth",
            "game.Hero.Mode.DASH = 2 formerly=RUN");
  }

  @Test
  void aBreakIsAnErrorOnTheElementAtFault() throws IOException {
    String broken =
        HERO.replace("int gold", "float gold")
            .replace("String name", "long name")
            .replace("@Replicated ", "@Replicated(netId = 4) ");
    List<String> lines = broken.lines().toList();
    assertThat(
            branch.checking().compile(broken, RAT).stream()
                .map(Diagnostic::getLineNumber)
                .map(line -> lines.get((int) (line - 1)).strip()))
        .containsExactly(
            "@Replicated(netId = 4) class Hero {",
            "@ReplicatedProperty float gold;",
            "long name) {}");
  }

  @Test
  void aBreakIsRecordedOnlyOnceItIsAcceptedByName() throws IOException {
    String before = branch.text();
    String[] broken = {HERO.replace("int gold", "float gold"), RAT.replace("int", "float")};
    String both = "-Astatecast.acceptBreaking=Hero.gold,Rat.teeth";
    assertThat(messages(branch.updating().compile(broken))).contains(both);
    assertThat(branch.checking().option(both).compile(broken)).hasSize(2);
    assertThat(
            messages(
                branch.updating().option("-Astatecast.acceptBreaking=Hero.gold").compile(broken)))
        .startsWith("[StatecastBreakingChange] Rat.teeth changed");
    assertThat(branch.text()).isEqualTo(before);
    branch.updating().option(both).build(broken);
    branch.checking().build(broken);
    assertThat(branch.entries()).contains("Hero.gold = 1 float");
  }

  @Test
  void aPartialCompileDropsNothing() throws IOException {
    String edited = RAT.replace("teeth", "teeth, age");
    String whole = branch.fork("whole").update(HERO, edited).text();
    branch.updating().build(HERO, RAT).incremental().build(edited);
    assertThat(branch.text()).isEqualTo(whole);
  }

  @Test
  void aStructThatIsRebuiltAloneKeepsItsNumbers() throws Exception {
    String stats = "@ReplicatedStruct class Stats { int b, c; }";
    Project project = branch.updating().build(HERO, RAT.replace("int teeth", "Stats stats"), stats);
    project.incremental().build(stats.replace("b, c", "a, c"));
    assertThat(project.description("game.GameSchema"))
        .contains("game.Stats.c = 2 int\ngame.Stats.a = 3 int");
    assertThat(branch.entries()).contains("game.Stats.b = 1 int removed=true");
  }

  @Test
  void aLibraryNeedsALockOfItsOwnToChangeSafely() throws IOException {
    String pawn = "package engine; @Replicated public class Pawn { @ReplicatedProperty int x; }";
    String grown = pawn.replace("int x", "int age, x");
    String mage = "@Replicated class Mage extends engine.Pawn {}";
    Branch engine = new Branch(folder.resolve("engine"));
    branch.updating().dependsOn(engine.updating().build(pawn)).build(mage);
    Project unlocked = new Project(folder.resolve("unlocked")).build(grown);
    assertThat(messages(branch.updating().dependsOn(unlocked).compile(mage)))
        .contains("Pawn.age has the number 1, which was x's");
    branch.updating().dependsOn(engine.updating().build(grown)).build(mage);
    assertThat(branch.entries()).containsAtLeast("Pawn.x = 1 int", "Pawn.age = 2 int");
  }

  @Test
  void aCompileWithAMistakeLeavesTheLockAlone() throws IOException {
    String before = branch.text();
    assertThat(branch.updating().compile(HERO.replace("int gold", "Thread gold"), RAT)).hasSize(1);
    assertThat(branch.text()).isEqualTo(before);
  }

  @Test
  void aClassThatWasCompiledWithOtherNumbersIsNotTrusted() throws IOException {
    Project project = branch.checking().build(HERO, RAT).incremental();
    Files.writeString(branch.lock, branch.text().replace("teeth = 1", "teeth = 9"));
    assertThat(messages(project.compile(HERO))).contains("Rat was compiled with other numbers");
  }

  @Test
  void testSourcesTakeTheNumbersAndLeaveTheLockAlone() throws Exception {
    String before = branch.text();
    Project tests =
        branch
            .updating()
            .dependsOn(branch.checking().build(HERO, RAT))
            .option("-Xlint:-processing")
            .build("@Replicated class Dummy {}");
    assertThat(tests.description("game.GameSchema").lines())
        .containsAtLeast("class Hero = 1", "class Dummy = 3");
    assertThat(branch.text()).isEqualTo(before);
  }
}
