package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Follows the guide to TypeScript outside the checkout, with the jars and npm's archive. */
@Tag("slow")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the guide's commands are for a POSIX shell")
class TypeScriptIT {
  private static final String GUIDE = "docs/guides/typescript.md";
  private static final Path PACKAGE = Jars.ROOT.resolve("typescript");

  @TempDir static Path folder;
  private static Path client;

  @BeforeAll
  static void installThePackage() throws IOException {
    boolean isReady =
        Files.isDirectory(PACKAGE.resolve("dist"))
            && Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .anyMatch(place -> Files.isExecutable(Path.of(place, "node")));
    String missing = "this needs Node, and \"npm install\" in the folder typescript";
    assertWithMessage(missing)
        .that(isReady || !Boolean.getBoolean("statecast.requireNode"))
        .isTrue();
    assumeTrue(isReady, missing);

    client = Files.createDirectory(folder.resolve("client"));
    Command.run(PACKAGE, List.of("npm", "pack", "--pack-destination", client.toString())).orFail();
    String quick = "export npm_config_prefer_offline=true npm_config_audit=false\n";
    Command.run(client, List.of("sh", "-ec", quick + Docs.fragment(GUIDE, "sh", ".tgz"))).orFail();
  }

  @Test
  void theArchiveHasEachCompiledSourceAndNothingElse() throws IOException {
    List<String> expected = new ArrayList<>(List.of("package.json"));
    for (String source : filesIn(PACKAGE.resolve("src"))) {
      expected.add("dist/" + source.replaceAll("ts$", "js"));
      expected.add("dist/" + source.replaceAll("ts$", "d.ts"));
    }
    List<String> packed =
        new ArrayList<>(filesIn(client.resolve("node_modules/@statecast/client")));
    packed.removeAll(List.of("README.md", "LICENSE"));

    assertThat(packed).containsExactlyElementsIn(expected);
  }

  @Test
  void theGuidesClientsPassStrictChecksAndPlay() throws Exception {
    Project game = new Project(folder, "game").dependsOn(Jars.ROOMS).strict();
    game.sources.copy("typescript/game");
    game.options("-Astatecast.typescript=" + client).build().dependsOn(Jars.tcp());
    SourceTree scripts = new SourceTree(client);
    scripts.copy("typescript/client");
    scripts.writeFile("tsconfig.json", Docs.fragment(GUIDE, "json", "compilerOptions"));
    Command.run(client, List.of("node_modules/.bin/tsc")).orFail();

    List<String> serve =
        List.of("-cp", Jars.path(game.classPath()), "game.Server", "ws://127.0.0.1:0");
    try (Command server = new Command(folder, Command.java(serve))) {
      String address = server.awaitLine("ws://");

      assertThat(node("play.js", address))
          .containsExactly(
              "Ann is here",
              "the server says welcome",
              "Ann went from 0 to 3",
              "chat: hello",
              "allowed: true",
              "drawn at 3",
              "closed: goodbye");
      assertThat(node("play.js", address, "no name"))
          .containsExactly("closed: the login was refused: bad name");
      assertThat(node("race.js", address))
          .containsExactly("the server says welcome", "desert has 3 laps", "NOT_FOUND");
    }
  }

  private static List<String> node(String... arguments) throws IOException {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.add(0, "node");
    return Command.run(client, words).orFail().lines().toList();
  }

  private static List<String> filesIn(Path root) throws IOException {
    return Folders.files(root).stream().map(file -> root.relativize(file).toString()).toList();
  }
}
