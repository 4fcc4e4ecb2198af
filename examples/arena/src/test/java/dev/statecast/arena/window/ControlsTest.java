package dev.statecast.arena.window;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.arena.rules.Point;
import java.awt.event.KeyEvent;
import org.junit.jupiter.api.Test;

class ControlsTest {
  private static final Point ME = new Point(1, 1);
  private final Controls controls = new Controls();

  @Test
  void aClickBetweenTwoStepsCountsInOne() {
    controls.press(Controls.LEFT_BUTTON);
    controls.release(Controls.LEFT_BUTTON);

    assertThat(controls.take(ME).gun()).isTrue();
    assertThat(controls.take(ME).gun()).isFalse();
  }

  @Test
  void aKeyThatRepeatsFiresOnce() {
    controls.press(KeyEvent.VK_SPACE);
    assertThat(controls.take(ME).rocket()).isTrue();

    controls.press(KeyEvent.VK_SPACE);
    assertThat(controls.take(ME).rocket()).isFalse();
  }

  @Test
  void aHeldKeyWalksUntilTheFocusGoes() {
    controls.press(KeyEvent.VK_A);
    assertThat(controls.take(ME).east()).isEqualTo(-1);
    assertThat(controls.take(ME).east()).isEqualTo(-1);

    controls.releaseAll();
    assertThat(controls.take(ME).east()).isEqualTo(0);
  }
}
