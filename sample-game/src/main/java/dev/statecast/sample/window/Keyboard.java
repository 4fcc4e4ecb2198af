package dev.statecast.sample.window;

import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.awt.event.KeyEvent;
import org.jspecify.annotations.Nullable;

/**
 * Moves the keys to a component at once. Swing moves the focus some events later, and a letter of a
 * chat line that came between would be taken for a shortcut.
 */
final class Keyboard {
  private final KeyboardFocusManager focus = KeyboardFocusManager.getCurrentKeyboardFocusManager();
  private @Nullable Component awaitingFocus;

  Keyboard() {
    focus.addKeyEventDispatcher(this::redirect);
    focus.addPropertyChangeListener(
        "focusOwner",
        change -> {
          if (awaitingFocus != null && awaitingFocus.equals(change.getNewValue())) {
            awaitingFocus = null;
          }
        });
  }

  void giveTo(Component component) {
    // The focus may be here only until an earlier request takes it away.
    boolean settled = awaitingFocus == null && component.isFocusOwner();
    awaitingFocus = settled ? null : component;
    component.requestFocus();
  }

  private boolean redirect(KeyEvent event) {
    Component receiver = awaitingFocus;
    if (receiver == null) {
      return false;
    }
    focus.redispatchEvent(receiver, event);
    return true;
  }
}
