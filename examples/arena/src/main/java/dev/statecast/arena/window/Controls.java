package dev.statecast.arena.window;

import dev.statecast.arena.rules.Move;
import dev.statecast.arena.rules.Point;
import java.awt.event.KeyEvent;
import java.util.HashSet;
import java.util.Set;

/**
 * Turns keys and buttons into inputs. A frame may cover no step or several, so a press is kept
 * until a step takes it: none is missed, and none counts twice.
 */
final class Controls {
  /** Codes for the mouse buttons, beside those of the keys. */
  static final int LEFT_BUTTON = -1;

  static final int RIGHT_BUTTON = -2;

  private final Set<Integer> held = new HashSet<>();
  private final Set<Integer> pressed = new HashSet<>();
  Point pointer = new Point(0, 0);

  /** False if it is only the repeat of a key that is held. */
  boolean press(int code) {
    boolean fresh = held.add(code);
    if (fresh) {
      pressed.add(code);
    }
    return fresh;
  }

  void release(int code) {
    held.remove(code);
  }

  void releaseAll() {
    held.clear();
  }

  /** The input of one step, for a fighter that is drawn here. */
  Move take(Point me) {
    Move move =
        new Move(
            down(KeyEvent.VK_D, KeyEvent.VK_RIGHT) - down(KeyEvent.VK_A, KeyEvent.VK_LEFT),
            down(KeyEvent.VK_S, KeyEvent.VK_DOWN) - down(KeyEvent.VK_W, KeyEvent.VK_UP),
            me.angleTo(pointer),
            pressed.contains(LEFT_BUTTON),
            pressed.contains(RIGHT_BUTTON) || pressed.contains(KeyEvent.VK_SPACE));
    pressed.clear();
    return move;
  }

  private int down(int... codes) {
    for (int code : codes) {
      if (held.contains(code) || pressed.contains(code)) {
        return 1;
      }
    }
    return 0;
  }
}
