package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModulePathIT {
  private static final String MODULE = "module game { requires dev.statecast; }";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"handle", "field"})
  void aModuleThatOpensAndExportsNothingPlaysOverTcp(String privateAccess) throws Exception {
    Project arena =
        Arena.in(folder, "arena")
            .with(MODULE)
            .dependsOn(Jars.tcp())
            .strict()
            .options("-Astatecast.privateAccess=" + privateAccess);
    assertThat(arena.compile().orFail()).isEmpty();
    Arena.assertPlays(arena, Arena.OVER_TCP);
  }

  @Test
  void aModuleRunsOnProtobufLite() throws Exception {
    Project arena =
        Arena.in(folder, "arena").with(MODULE).withProtobuf(Jars.named("protobuf-javalite"));
    Arena.assertPlays(arena.build(), Arena.IN_MEMORY);
  }

  @Test
  void aPartialCompileOfAModuleEqualsACleanOne() throws Exception {
    Project arena = Arena.in(folder, "arena").with(MODULE).build();
    Map<String, String> clean = arena.outputs();
    arena.rebuildOnly(Files.readString(arena.sources.folder().resolve("game/Hero.java")));
    assertThat(arena.outputs()).containsExactlyEntriesIn(clean);
  }
}
