package dev.statecast.tests.types.random;

import java.nio.file.Path;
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

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @TestFactory
  Stream<DynamicTest> aFewProgramsConverge() {
    return programs(FIRST_SEED, BRIEF);
  }

  @Test
  void aClassOf300PropertiesUnderElevenMoreLayersConverges() {
    check(RandomProgram.wideAndDeep(FIRST_SEED), FIRST_SEED);
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> manyProgramsConverge() {
    return programs(FIRST_SEED + BRIEF, LONG);
  }

  private Stream<DynamicTest> programs(long first, int count) {
    return LongStream.range(first, first + count)
        .mapToObj(
            seed ->
                DynamicTest.dynamicTest(
                    "seed " + seed, () -> check(RandomProgram.ordinary(seed), seed)));
  }

  private void check(RandomProgram source, long seed) {
    Path sources = folder.resolve("seed" + seed);
    try (CompiledProgram program = new CompiledProgram(source, sources)) {
      for (int i = 0; i < SESSIONS; i++) {
        try (RandomSession session = new RandomSession(program, seed * SESSIONS + i)) {
          session.play();
        }
      }
      RandomMatch.check(program, seed);
      for (Class<?> type : program.actorClasses) {
        DeltaHistory.checkRandomHistory(program.schema, type, seed);
      }
    } catch (Exception | AssertionError e) {
      throw new AssertionError("-Dstatecast.seed=" + seed + " failed, in " + sources + ": " + e, e);
    }
  }
}
