package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes with one simple name, and the game's types that are named like generated ones. */
class NamesakesTest {
  private static final String MEMBERS =
      " { @ReplicatedProperty int n; @Rpc(To.OWNER) void spend(int amount) {} }";
  private static final String WAND = "class Wand { @Replicated static class Charge" + MEMBERS + "}";
  private static final String CLOAK = WAND.replace("Wand", "Cloak");
  private static final String USES_WAND =
      "class Main { void run(Wand.Charge charge) { ChargeRpc.spend(null, charge, 1); ChargeReplicator.get().fill(charge, new GameChannelData().getChargeStates().get(1), null); } }";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name));
  }

  private Project locked(String name, String mode) throws IOException {
    return project(name)
        .option("-Astatecast.lock=" + folder.resolve("game.lock"))
        .option("-Astatecast.lockMode=" + mode);
  }

  private String lock() throws IOException {
    return Files.readString(folder.resolve("game.lock"));
  }

  @Test
  void everyKindCompiles() throws Exception {
    String parts =
        "@ReplicatedEvent record Ping(Stats stats) {} @ReplicatedStruct static class Stats { int a; } @Replicated static class";
    Project project =
        project("game")
            .build(
                WAND.replace("@Replicated static class", parts),
                CLOAK.replace("@Replicated static class", parts),
                "package game.a; @Replicated(netId = 1) public class Hero" + MEMBERS,
                "package game.b; @Replicated public class Hero extends game.a.Hero { @ReplicatedProperty int n; }",
                "package game.c; @Replicated class Mage extends game.b.Hero { @ReplicatedProperty int n; }",
                "package game.c; @ReplicatedEvent record Mage$Chat() {}",
                "package game.d; @ReplicatedEvent record Mage() {}",
                "class Main { int id = GameNetIds.HERO; Object state = new Wand_ChargeState(); }");
    assertThat(project.description("game.GameSchema").lines().toList())
        .containsAtLeast(
            "class Mage = 1 extends=game/b/Hero",
            "class game/b/Hero = 5 extends=game/a/Hero",
            "game/Wand/Charge.n = 1 int",
            "rpc game/Wand/Charge$spend = 2 class=game/Wand/Charge to=OWNER",
            "event game/d/Mage = 4");
    Protoc.assertAgrees(project, "game");
  }

  @Test
  void theGamesOwnTypesKeepTheirNames() throws Exception {
    Project project =
        project("game")
            .build(
                "@Replicated class Player { @ReplicatedProperty PlayerState state; @ReplicatedProperty Box box; @Rpc(To.OWNER) void wave() {} }",
                "enum PlayerState { A }",
                "@ReplicatedStruct class Box { int a; }",
                "class BoxStruct {}",
                "@ReplicatedEvent record Chat() {}",
                "enum ChatEventType {}",
                "@Replicated class Hero" + MEMBERS,
                "class HeroRpc {}",
                "class HeroReplicator {}",
                "class GameSchema {}",
                "class GameChannelData {}",
                "class GameNetIds {}",
                "class Main { void run() { PlayerRpc.wave(null, null); HeroRpc_.spend(null, null, 1); new GameChannelData_().getPlayerStates().put(1, new PlayerState_()); GameNetIds_.allocator(1); } }");
    assertThat(project.classesOf("game.GameSchema_")).containsExactly("Hero", "Player");
    Map<String, String> before = project.outputs();
    assertThat(project.incremental().build("@ReplicatedEvent record Chat() {}").outputs())
        .isEqualTo(before);
  }

  @Test
  void aMarkedClassOutranksAnUnmarkedOne() throws Exception {
    Project project =
        project("game")
            .build(
                WAND,
                USES_WAND,
                "class Aaa { static class Charge extends Wand.Charge { @ReplicatedProperty int m; } }");
    assertThat(project.classesOf("game.GameSchema")).containsExactly("Charge", "game/Aaa/Charge");
  }

  @Test
  void aPartialCompileNamesThemAsACleanOneDoes() throws Exception {
    Project project = project("game").build(WAND).incremental().build(CLOAK);
    assertThat(project.outputs()).isEqualTo(project("clean").build(WAND, CLOAK).outputs());

    Files.delete(project.classes.resolve("game/Cloak$Charge.class"));
    project.build("class Cloak {}").build(USES_WAND);
    assertThat(project.classesOf("game.GameSchema")).containsExactly("Charge");

    project.build("class ChargeState {}");
    assertThat(project.outputs().get("game/ChargeReplicator.java")).contains("Wand_ChargeState");
    assertThat(project.classesOf("game.GameSchema")).containsExactly("Charge");
  }

  @Test
  void underALockTheFirstKeepsItsNamesInCleanBuilds() throws Exception {
    locked("first", "update").build(WAND, USES_WAND);
    String first = lock();
    locked("second", "update").build(WAND, CLOAK, USES_WAND);
    assertThat(lock().lines().toList()).containsAtLeastElementsIn(first.lines().toList());

    // The second has numbers of its own, which a new property does not move.
    String grown =
        CLOAK
            .replace("int n", "int a, n")
            .replace("@Rpc(", "@Rpc(formerly = \"spend\", value = ")
            .replace("void spend", "void use");
    locked("third", "update").build(WAND, grown, USES_WAND);
    Project moved = locked("moved", "update").build("package moved; " + grown);
    assertThat(moved.description("moved.GameSchema").lines().toList())
        .containsAtLeast(
            "game/Cloak/Charge.n = 1 int",
            "game/Cloak/Charge.a = 2 int",
            "rpc game/Cloak/Charge$use = 2 class=game/Cloak/Charge formerly=game/Cloak/Charge$spend to=OWNER");
    assertThat(lock()).contains("game/Cloak/Charge$use.arg1 = 1 int parameter=amount");
  }

  @Test
  void aLockWithoutSourcesHoldsAndIsFollowedByShape() throws Exception {
    locked("first", "update").build(WAND);
    Files.writeString(folder.resolve("game.lock"), lock().replaceAll(" source=\\S+", ""));
    locked("unchanged", "check").build(WAND);
    assertThat(locked("twin", "update").compile(WAND, CLOAK).toString())
        .contains("game.Cloak$Charge or game.Wand$Charge");
    locked("other", "update").build(WAND, CLOAK.replace("int n", "int m"), USES_WAND);
    assertThat(lock()).contains("class Charge = 1 source=game.Wand$Charge");
  }

  @Test
  void thoseOfSeveralModulesJoin() throws Exception {
    Project main = project("main").build("public " + WAND.replace("static", "public static"));
    Project other =
        project("other").build("package mod; @Replicated public class Charge" + MEMBERS);
    Project test =
        project("test")
            .dependsOn(main)
            .dependsOn(other)
            .option("-Xlint:-processing")
            .build(
                CLOAK,
                "@Schema(include = mod.Charge.class) class Root {}",
                USES_WAND.replace(
                    "new GameChannelData().getChargeStates().get(1)", "new ChargeState()"));
    assertThat(test.classesOf("game.GameSchema"))
        .containsExactly("game/Cloak/Charge", "game/Wand/Charge", "mod/Charge");
  }
}
