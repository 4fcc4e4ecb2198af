package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Neither the processor nor the runtime forces a version of a library on a game. */
class DependenciesIT {
  private static final Path OLD_PROTOBUF = Jars.named("protobuf-java-oldest");

  @TempDir Path folder;

  @Test
  void theProcessorsJarHasClassesOfItsOwnPackageAlone() throws Exception {
    try (ZipFile jar = new ZipFile(Jars.PROCESSOR.toFile())) {
      List<String> strangers =
          jar.stream()
              .filter(entry -> !entry.isDirectory())
              .map(ZipEntry::getName)
              .filter(
                  name -> !name.matches("dev/statecast/processor/.*|META-INF/(?!.*\\.class$).*"))
              .toList();
      assertThat(strangers).isEmpty();
    }
  }

  @Test
  void otherVersionsAheadOnTheProcessorPathChangeNothing() throws Exception {
    Project crowded = Arena.in(folder, "crowded");
    crowded.processors.addAll(0, List.of(Jars.named("javapoet"), OLD_PROTOBUF, Jars.RUNTIME));
    assertThat(crowded.build().outputs())
        .containsExactlyEntriesIn(Arena.in(folder, "alone").build().outputs());
  }

  @Test
  void aGameCompilesAndRunsOnTheOldestProtobuf() throws Exception {
    Arena.assertPlays(
        Arena.in(folder, "arena").withProtobuf(OLD_PROTOBUF).build(), Arena.IN_MEMORY);
  }
}
