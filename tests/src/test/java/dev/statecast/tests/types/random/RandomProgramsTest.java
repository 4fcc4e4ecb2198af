package dev.statecast.tests.types.random;

import dev.statecast.tests.node.NodePackage;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random classes compile without a warning and converge. {@code -Dstatecast.seed=N} starts at
 * another seed, and {@code -Dstatecast.programs=N} sets how many the slow test tries. The sources
 * of a failing program stay in the folder that the failure names.
 */
class RandomProgramsTest {
  private static final long FIRST_SEED = Long.getLong("statecast.seed", 1);
  private static final int BRIEF = 2;
  private static final int LONG = Integer.getInteger("statecast.programs", 20);
  private static final int SESSIONS = 5;

  private interface Game {
    void play(CompiledProgram program, long seed) throws Exception;
  }

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @TestFactory
  Stream<DynamicTest> aFewProgramsConverge() {
    return programs(FIRST_SEED, BRIEF, this::checkOrdinary);
  }

  @Test
  void aClassOf300PropertiesUnderElevenMoreLayersConverges() {
    check(RandomProgram.wideAndDeep(FIRST_SEED), FIRST_SEED, RandomProgramsTest::playInJava);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> manyProgramsConverge() {
    return programs(FIRST_SEED + BRIEF, LONG, this::checkOrdinary);
  }

  @TestFactory
  Stream<DynamicTest> aNodeClientHasAJavaClientsReplicasInAFewPrograms() {
    NodePackage.require();
    return programs(FIRST_SEED, BRIEF, this::checkWithNode);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> aNodeClientHasAJavaClientsReplicasInManyPrograms() {
    NodePackage.require();
    return programs(FIRST_SEED + BRIEF, LONG / 4, this::checkWithNode);
  }

  private static Stream<DynamicTest> programs(long first, int count, LongConsumer check) {
    return LongStream.range(first, first + count)
        .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check.accept(seed)));
  }

  private void checkOrdinary(long seed) {
    check(RandomProgram.ordinary(seed), seed, RandomProgramsTest::playInJava);
  }

  private void checkWithNode(long seed) {
    check(RandomProgram.withConditionsAndEcho(seed), seed, RandomProgramsTest::playWithNode);
  }

  private void check(RandomProgram source, long seed, Game game) {
    Path sources = folder.resolve("seed" + seed);
    try (CompiledProgram program = new CompiledProgram(source, sources)) {
      game.play(program, seed);
    } catch (Exception | AssertionError e) {
      throw new AssertionError("-Dstatecast.seed=" + seed + " failed, in " + sources + ": " + e, e);
    }
  }

  private static void playInJava(CompiledProgram program, long seed) throws Exception {
    for (int i = 0; i < SESSIONS; i++) {
      try (RandomSession session = new RandomSession(program, seed * SESSIONS + i)) {
        session.play();
      }
    }
    RandomMatch.check(program, seed);
    for (Class<?> type : program.actorClasses) {
      DeltaHistory.checkRandomHistory(program.schema, type, seed);
    }
  }

  private static void playWithNode(CompiledProgram program, long seed) throws Exception {
    try (RandomSession session = new RandomSession(program, seed)) {
      session.playWithNode();
    }
    TwinSession.play(program, seed);
  }
}
