package dev.statecast.sample.window;

import dev.statecast.sample.client.GameClient;
import java.awt.AWTError;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.concurrent.CompletableFuture;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import javax.swing.WindowConstants;

/** The window, and the timer that ticks its world and draws it. */
public final class GameWindow {
  private static final int MILLIS_PER_PICTURE = 16;

  private GameWindow() {}

  public static boolean hasDisplay() {
    try {
      return !GraphicsEnvironment.isHeadless()
          && GraphicsEnvironment.getLocalGraphicsEnvironment().getScreenDevices().length > 0;
    } catch (AWTError | LinkageError unreachableOrHeadlessJdk) {
      return false;
    }
  }

  /** Takes the client over. The future completes once the window and the client are closed. */
  public static CompletableFuture<?> open(GameClient client) {
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    return CompletableFuture.runAsync(() -> show(client, closed), SwingUtilities::invokeLater)
        .thenCompose(shown -> closed);
  }

  private static void show(GameClient client, CompletableFuture<Boolean> closed) {
    GamePanel panel = new GamePanel(client);
    Timer timer = new Timer(MILLIS_PER_PICTURE, event -> panel.frame());
    JFrame window = new JFrame("Statecast sample game");
    window.setContentPane(panel);
    window.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
    window.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowClosed(WindowEvent event) {
            timer.stop();
            client.close();
            closed.complete(true);
          }
        });
    window.pack();
    window.setMinimumSize(new Dimension(1000, 600));
    window.setLocationRelativeTo(null);
    window.setVisible(true);
    panel.requestFocusInWindow();
    timer.start();
  }
}
