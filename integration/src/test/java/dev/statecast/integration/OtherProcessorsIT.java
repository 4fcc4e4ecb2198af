package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lombok and AutoValue in the same compilation. */
class OtherProcessorsIT {
  private static final Path LOMBOK = Jars.named("lombok");
  private static final Path AUTO_VALUE = Jars.named("auto-value");

  @TempDir Path folder;

  private Project game(String name, Path... processors) throws IOException {
    Project game =
        new Project(folder, name)
            .using(JavaCompiler.FORKED_JAVAC)
            .options("-Xlint:all,-processing", "-Werror")
            .dependsOn(LOMBOK, Jars.named("auto-value-annotations"));
    game.sources.copy("lombok");
    game.processors.clear();
    Collections.addAll(game.processors, processors);
    return game.build();
  }

  @Test
  void theOrderOfTheProcessorsMakesNoDifference() throws Exception {
    Project first = game("first", Jars.PROCESSOR, AUTO_VALUE, LOMBOK);
    Project last = game("last", LOMBOK, AUTO_VALUE, Jars.PROCESSOR);
    assertThat(first.outputs()).containsExactlyEntriesIn(last.outputs());
    for (Project game : List.of(first, last)) {
      assertThat(game.run("game.Show").orFail().strip())
          .isEqualTo(
              "Hero(health=30, title=Sir, stats=Stats(level=4), tags=[brave], price=Price{cents=250})");
    }
  }
}
