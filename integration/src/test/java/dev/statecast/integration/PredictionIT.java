package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredictionIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"handle", "field"})
  void aModuleThatOpensNothingPredicts(String privateAccess) throws Exception {
    Project race =
        Race.in(folder, "race")
            .with("module game { requires dev.statecast.prediction; }")
            .strict()
            .options("-Astatecast.privateAccess=" + privateAccess);
    assertThat(race.compile().orFail()).isEmpty();
    Race.assertPlays(race);
  }

  @Test
  void aModuleThatDoesNotRequirePredictionIsToldTo() throws Exception {
    Project race = Race.in(folder, "race").with("module game { requires dev.statecast; }");
    race.options("--add-modules", "dev.statecast.prediction");
    assertThat(race.compile().failure()).contains("[StatecastMissingPrediction]");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aMissingJarIsNamed(JavaCompiler compiler) throws Exception {
    Project race = Race.in(folder, "race").using(compiler);
    race.libraries.remove(Jars.PREDICTION);
    assertThat(race.compile().failure()).contains("dev.statecast:statecast-prediction");
  }

  @Test
  void ecjHasNoWarningAndGeneratesTheSameBytes() throws Exception {
    Project ecj = Race.in(folder, "ecj").using(JavaCompiler.ECJ);
    assertThat(ecj.compile().orFail()).doesNotContain(ecj.generated.toString());
    assertThat(ecj.outputs()).containsExactlyEntriesIn(Race.in(folder, "javac").build().outputs());
    Race.assertPlays(ecj);
  }

  @Test
  void aPartialCompileEqualsACleanOne() throws Exception {
    Project race = Race.in(folder, "race").build();
    Map<String, String> clean = race.outputs();
    race.rebuildOnly(Files.readString(race.sources.folder().resolve("game/Runner.java")));
    assertThat(race.outputs()).containsExactlyEntriesIn(clean);
  }
}
