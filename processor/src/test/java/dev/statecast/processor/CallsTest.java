package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What events and RPCs generate, in one compilation and across several. */
class CallsTest {
  private static final String SCHEMA = "game.GameSchema";
  private static final String HERO =
      "@Replicated public class Hero { enum Mood { A } @Rpc(To.AUTHORITY) private void move(float x, Mood mood) {} }";
  private static final String CHAT = "@ReplicatedEvent record Chat(String text, Hero about) {}";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name));
  }

  private static List<String> callsOf(Project project, String schema) throws Exception {
    return project
        .description(schema)
        .lines()
        .filter(line -> line.matches("(event|rpc) .*"))
        .toList();
  }

  @Test
  void eachKindIsNumberedByItselfAndDefaultsAreLeftOut() throws Exception {
    Project project =
        project("game")
            .build(
                """
                @Replicated(name = "Knight") class Hero {
                  @Rpc(value = To.AUTHORITY, anyone = true, reliable = false) void move(float y, long x) {}
                  @Rpc(value = To.OWNER, formerly = "query") String ask(dev.statecast.Connection from, Hero other) { return ""; }
                }""",
                "@ReplicatedEvent(name = \"Say\", reliable = false, formerly = \"Talk\") record Chat(String text, @Formerly(\"at\") int place) {}",
                "@ReplicatedEvent record Ping() {}");
    assertThat(project.description(SCHEMA))
        .isEqualTo(
            """
            class Knight = 1

            rpc Knight$ask = 1 class=Knight formerly=Knight$query to=OWNER
            Knight$ask.arg1 = 1 actor
            Knight$ask.result = 2 string

            rpc Knight$move = 2 anyone=true class=Knight reliable=false to=AUTHORITY
            Knight$move.arg1 = 1 float
            Knight$move.arg2 = 2 long

            event Ping = 1

            event Say = 2 formerly=Talk reliable=false
            Say.place = 1 int formerly=at
            Say.text = 2 string
            """);
  }

  @Test
  void aNullMarkedPackageMayStillPassNullToAStub() throws Exception {
    Project project =
        project("marked")
            .option("-Xlint:-processing")
            .build(
                "package org.jspecify.annotations; public @interface NullMarked {}",
                "package org.jspecify.annotations; public @interface NullUnmarked {}",
                "@org.jspecify.annotations.NullMarked package game;",
                HERO,
                "package game.plain; " + HERO.replace("Hero", "Villain"));
    assertThat(project.outputs().get("game/HeroRpc.java")).contains("@NullUnmarked");
    assertThat(project.outputs().get("game/plain/VillainRpc.java")).doesNotContain("NullUnmarked");
  }

  @Test
  void aPartialCompileEqualsACleanOne() throws Exception {
    String other = "@Replicated class Able { @Rpc(To.OWNER) void wave() {} }";
    String edited = CHAT.replace("String text", "int emote");
    assertThat(
            project("partial")
                .build(HERO, CHAT)
                .incremental()
                .build(other)
                .build(edited)
                .build(HERO)
                .outputs())
        .isEqualTo(project("clean").build(HERO, edited, other).outputs());
  }

  @Test
  void aDeletedEventAndTheLastRpcLeaveThoughTheirCodeStays() throws Exception {
    Project project = project("game").build(HERO, CHAT);
    Files.delete(project.classes.resolve("game/Chat.class"));
    project
        .incremental()
        .build("@Replicated public class Hero {}")
        .build("@Replicated class Other {}");
    assertThat(callsOf(project, SCHEMA)).isEmpty();
  }

  @Test
  void rpcsComeWithTheirClassAndEventsWhenIncluded() throws Exception {
    Project engine =
        project("engine").build(HERO, CHAT, "@ReplicatedEvent public record Ping() {}");
    String move = "rpc Hero$move = 1 class=Hero to=AUTHORITY";
    Project heir =
        project("heir")
            .dependsOn(engine)
            .build("package mod; @Replicated class Mage extends game.Hero {}");
    assertThat(callsOf(heir, "mod.GameSchema")).containsExactly(move);

    Project one =
        project("one")
            .dependsOn(engine)
            .build("package mod; @Schema(include = game.Ping.class) class Root {}");
    assertThat(callsOf(one, "mod.GameSchema")).containsExactly("event Ping = 1");

    Project all =
        project("all")
            .dependsOn(engine)
            .build("package mod; @Schema(include = game.GameSchema.class) class Root {}");
    assertThat(callsOf(all, "mod.GameSchema"))
        .containsExactly(move, "event Chat = 1", "event Ping = 2");
    Protoc.assertAgrees(all, "mod");
  }

  @Test
  void aTestSchemaHoldsTheEventsOfTheMainOne() throws Exception {
    Project test =
        project("test")
            .dependsOn(project("main").build("@ReplicatedEvent record Ping() {}"))
            .option("-Xlint:-processing")
            .build("@ReplicatedEvent record Probe() {}");
    assertThat(callsOf(test, SCHEMA)).containsExactly("event Ping = 1", "event Probe = 2");
  }

  @Test
  void anEventElsewhereDoesNotMoveTheSchema() throws Exception {
    Project project =
        project("game")
            .build(
                "package game.actors; @Replicated class Hero {}",
                "package game.net; @ReplicatedEvent record Ping() {}");
    assertThat(callsOf(project, "game.actors.GameSchema")).containsExactly("event Ping = 1");
  }

  @Test
  void aStructThatIsRebuiltAloneReachesEventsAndRpcs() throws Exception {
    Project project =
        project("game")
            .build(
                "@ReplicatedStruct class Aim { int a; }",
                "@ReplicatedStruct class Hit { int a; }",
                "@Replicated class Hero { @Rpc(To.OWNER) void fire(Aim aim) {} }",
                "@ReplicatedEvent record Shot(Hit hit) {}");
    project
        .incremental()
        .build(
            "@ReplicatedStruct class Aim { int a, b; }",
            "@ReplicatedStruct class Hit { int a, b; }");
    assertThat(project.description(SCHEMA).lines().toList())
        .containsAtLeast("game.Aim.b = 2 int", "game.Hit.b = 2 int");
  }

  @Test
  void awkwardMethodsAndNamesCompileWithEitherAccess() throws Exception {
    String methods =
        Stream.of(
                "texts",
                "description",
                "unchecked",
                "findMethod",
                "callTexts",
                "hitPoints",
                "hit_points",
                "values",
                "toString",
                "wait",
                "größe",
                "$")
            .map(
                name ->
                    "@Rpc(To.OWNER) private byte "
                        + name
                        + "(World world, Kind kind) { return 0; }")
            .collect(Collectors.joining("\n"));
    for (String access : List.of("handle", "field")) {
      Project project =
          project(access)
              .option("-Astatecast.privateAccess=" + access)
              .option("-Xdoclint:all,-missing")
              .build(
                  "@Replicated class World { @ReplicatedProperty int rpcs; @ReplicatedProperty Chat last; @Rpc(To.OWNER) void take(Procedure procedure) {} }",
                  "record Procedure(Call call) {}",
                  "record Call(Components components, EventNumber number) {}",
                  "record Components() {}",
                  "enum EventNumber { CHAT }",
                  "enum Kind { EVENT }",
                  "@ReplicatedEvent record Chat(Chat quoted, Components type, List<Kind> description) {}",
                  "@Replicated abstract class Hero<T> {"
                      + methods
                      + """
                      @Rpc(To.OWNER) abstract void plain(int times);
                      void plain(long times) {}
                      @Rpc(To.OWNER) protected List<Hero<?>> risky(char c, Map<String, int[]> map) throws Throwable { return null; }
                      @Rpc(To.OWNER) private void many(String... words) {}
                      @SafeVarargs @Rpc(To.OWNER) private void lists(List<String>... lists) {}
                      @Deprecated @Rpc(To.OWNER) private Optional<Chat> old(dev.statecast.Connection from) { return null; }
                      }""",
                  "@Replicated class Mage extends Hero<String> { @Override void plain(int times) {} @Rpc(To.OBSERVERS) void plain() {} }");
      assertThat(callsOf(project, SCHEMA)).hasSize(20);
      Protoc.assertAgrees(project, "game");
    }
  }
}
