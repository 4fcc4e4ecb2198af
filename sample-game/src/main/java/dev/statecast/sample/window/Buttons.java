package dev.statecast.sample.window;

import java.awt.Point;
import java.awt.Rectangle;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The parts of the last picture that can be clicked. */
final class Buttons {
  private final Map<Rectangle, Runnable> actions = new HashMap<>();

  void clear() {
    actions.clear();
  }

  void add(Rectangle area, Runnable action) {
    actions.put(area, action);
  }

  boolean click(Point point) {
    Optional<Rectangle> hit =
        actions.keySet().stream().filter(area -> area.contains(point)).findAny();
    hit.map(actions::get).ifPresent(Runnable::run);
    return hit.isPresent();
  }
}
