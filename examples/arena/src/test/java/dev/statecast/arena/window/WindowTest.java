package dev.statecast.arena.window;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statecast.arena.Main;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Leaves its screenshots in target/screenshots. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WindowTest {
  @Test
  void aPersonCanPlay() throws Exception {
    play("demo", "--lag", "150", "--loss", "5");
  }

  @Test
  void aPersonCanDuelAndReplayIt(@TempDir Path folder) throws Exception {
    String file = folder.resolve("duel.match").toString();
    play("duel", "--lag", "150", "--loss", "5", "--mesh", "--record", file);

    assertThat(new CommandLine(new Main()).execute("replay", file)).isEqualTo(0);
  }

  @Test
  void aPersonGetsIntoABout() throws Exception {
    play("lobby");
  }

  private static void play(String... args) throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> new File(folder, "Xvfb").canExecute()),
        "Xvfb is not on the PATH");
    // With no window manager, Swing may miss that its window was moved. This leaves it no room.
    String screen = Picture.WIDTH + "x" + Picture.HEIGHT + "x24";
    // Xvfb prints the number of a free display once it is ready.
    Process xvfb =
        new ProcessBuilder("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      String classes = System.getProperty("java.class.path");
      ProcessBuilder command = new ProcessBuilder(java, "-cp", classes, Player.class.getName());
      command.command().addAll(List.of(args));
      command.environment().put("DISPLAY", ":" + xvfb.inputReader(UTF_8).readLine());
      Process game = command.redirectErrorStream(true).start();
      String output = new String(game.getInputStream().readAllBytes(), UTF_8);

      assertWithMessage(output).that(game.waitFor()).isEqualTo(0);
      assertThat(output).contains(Player.DONE);
      assertThat(output).doesNotContain("Exception");
    } finally {
      xvfb.destroy();
    }
  }
}
