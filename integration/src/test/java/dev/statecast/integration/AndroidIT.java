package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.codehaus.mojo.animal_sniffer.ClassListBuilder;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.PrintWriterLogger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runtime's own build checks its API level; these tests check generated code. */
class AndroidIT {
  @TempDir Path folder;

  private Project arena(String privateAccess) throws IOException {
    return Arena.in(folder, "arena")
        .withProtobuf(Jars.named("protobuf-javalite"))
        .strict()
        .options("-Astatecast.privateAccess=" + privateAccess)
        .build();
  }

  private static Outcome checkApiLevel26(Project project) throws IOException {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintWriterLogger logger = new PrintWriterLogger(new PrintStream(log, true, UTF_8));
    ClassListBuilder packaged = new ClassListBuilder(logger);
    for (Path entry : project.classPath()) {
      packaged.process(entry.toFile());
    }
    Set<String> ignored = new HashSet<>(packaged.getPackages());
    // Android's build tools turn records into plain classes.
    ignored.add("java.lang.Record");
    try (InputStream api =
        Files.newInputStream(Jars.FOLDER.resolve("gummy-bears-api-26.signature"))) {
      SignatureChecker checker = new SignatureChecker(api, ignored, logger);
      checker.setSourcePath(List.of(project.generated.toFile()));
      checker.process(project.classes.toFile());
      return new Outcome(!checker.isSignatureBroken(), log.toString(UTF_8));
    }
  }

  @Test
  void fieldAccessStaysWithinApiLevel26AndRunsOnProtobufLite() throws Exception {
    Project arena = arena("field");
    checkApiLevel26(arena).orFail();
    Arena.assertPlays(arena, Arena.IN_MEMORY);
  }

  @Test
  void handleAccessDoesNot() throws Exception {
    assertThat(checkApiLevel26(arena("handle")).failure()).contains("VarHandle");
  }
}
