package dev.statecast.sample.window;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.sample.Jvm;
import dev.statecast.sample.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Leaves its screenshots in target/screenshots. */
class WindowTest {
  @Test
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPersonCanPlay() throws Exception {
    Programs.findOrSkip("Xvfb");
    // Xvfb picks a free display, and prints its number once it is ready.
    Process xvfb =
        new ProcessBuilder(
                "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      String display = xvfb.inputReader(UTF_8).readLine();
      assertWithMessage("the display that Xvfb opened").that(display).matches("[0-9]+");
      // A JVM's display is fixed when it starts, so the window needs one of its own.
      ProcessBuilder command = Jvm.running(WindowDriver.class, "target/screenshots");
      command.environment().put("DISPLAY", ":" + display);
      Process driver = command.start();
      String output = new String(driver.getInputStream().readAllBytes(), UTF_8);

      assertWithMessage(output).that(driver.waitFor()).isEqualTo(0);
      assertThat(output).doesNotContain("Exception");
    } finally {
      xvfb.destroy();
    }
  }
}
