package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keep rules in the runtime's jar. R8 reads the same syntax as ProGuard. */
@Tag("slow")
class ShrinkerIT {
  @TempDir Path folder;

  /** Not every JDK has its classes in files that ProGuard can read. */
  static Path jdkClasses(Path folder) throws IOException {
    Path copy = folder.resolve("jdk");
    for (String module : List.of("java.base", "java.logging")) {
      Path root = Path.of(URI.create("jrt:/" + module));
      for (Path file : Folders.files(root.resolve("java"))) {
        Path target = copy.resolve(root.relativize(file).toString());
        Files.createDirectories(target.getParent());
        Files.copy(file, target);
      }
    }
    return copy;
  }

  private Outcome shrinkAndPlay(Project game, Path jdk, String name, String rules)
      throws IOException {
    Path output = folder.resolve(name + ".jar");
    Path configuration =
        Files.writeString(
            folder.resolve(name + ".pro"),
            """
        -injars '%s'
        -injars '%s'(!module-info.class,**.class)
        -injars '%s'(!module-info.class,**.class)
        -libraryjars '%s'
        -libraryjars '%s'
        -repackageclasses
        -allowaccessmodification
        -dontwarn org.jspecify.**
        -dontnote
        -keep class game.Play { public static void main(java.lang.String[]); }
        %s
        -outjars '%s'
        """
                .formatted(
                    game.jar(), Jars.RUNTIME, Jars.ANNOTATIONS, Jars.PROTOBUF, jdk, rules, output));
    Command.run(
            folder,
            Command.java(
                List.of(
                    "-cp",
                    System.getProperty("java.class.path"),
                    "proguard.ProGuard",
                    "@" + configuration)))
        .orFail();
    return Command.run(
        folder,
        Command.java(
            List.of(
                "-cp", Jars.path(List.of(output, Jars.PROTOBUF)), "game.Play", Arena.IN_MEMORY)));
  }

  @Test
  void aShrunkGamePlaysWithTheRulesAndNotWithout() throws Exception {
    Project arena = Arena.in(folder, "arena").options("-Astatecast.privateAccess=field").build();
    Path jdk = jdkClasses(folder);
    Arena.assertPlayed(shrinkAndPlay(arena, jdk, "kept", rulesIn(Jars.RUNTIME)), arena);
    String bare = "-dontoptimize -dontwarn jdk.jfr.**,dev.statecast.internal.jfr.**";
    assertThat(shrinkAndPlay(arena, jdk, "bare", bare).failure())
        .contains("ExceptionInInitializerError");
  }

  @Test
  void aShrunkGamePredicts() throws Exception {
    Race.assertPlayed(shrinkWithFeature(Race.in(folder, "race"), Jars.PREDICTION));
  }

  @Test
  void aShrunkGameHasRooms() throws Exception {
    Lobby.assertPlayed(shrinkWithFeature(Lobby.in(folder, "lobby"), Jars.ROOMS));
  }

  private Outcome shrinkWithFeature(Project game, Path feature) throws IOException {
    game.options("-Astatecast.privateAccess=field").build();
    String rules =
        "-injars '%s'(!module-info.class,**.class)\n".formatted(feature)
            + rulesIn(Jars.RUNTIME, feature, game.jar());
    return shrinkAndPlay(game, jdkClasses(folder), "kept", rules);
  }

  /** The rules that Android's build would find in these jars. */
  private static String rulesIn(Path... jars) throws IOException {
    StringBuilder rules = new StringBuilder();
    for (Path path : jars) {
      try (ZipFile jar = new ZipFile(path.toFile())) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (entry.getName().matches("META-INF/proguard/.+")) {
            rules.append(new String(jar.getInputStream(entry).readAllBytes(), UTF_8));
          }
        }
      }
    }
    return rules.toString();
  }
}
