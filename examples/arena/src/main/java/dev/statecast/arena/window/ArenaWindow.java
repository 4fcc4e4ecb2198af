package dev.statecast.arena.window;

import dev.statecast.arena.net.Client;
import dev.statecast.arena.net.View;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Move;
import dev.statecast.arena.rules.Point;
import java.awt.AWTError;
import java.awt.AWTEvent;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** The window. Swing's thread reads the keys, ticks the player's world and draws it. */
@SuppressWarnings("serial")
public final class ArenaWindow extends JComponent {
  final View view;
  private final Controls controls = new Controls();
  private final Picture picture;

  private ArenaWindow(BiFunction<Supplier<Move>, Consumer<Effect>, View> setUp) {
    view = setUp.apply(this::nextInput, this::showEffect);
    picture = new Picture(view);
    setPreferredSize(new Dimension(Picture.WIDTH, Picture.HEIGHT));
    setOpaque(true);
    enableEvents(
        AWTEvent.KEY_EVENT_MASK | AWTEvent.MOUSE_EVENT_MASK | AWTEvent.MOUSE_MOTION_EVENT_MASK);
  }

  public static boolean hasDisplay() {
    try {
      return GraphicsEnvironment.getLocalGraphicsEnvironment().getScreenDevices().length > 0;
    } catch (AWTError | LinkageError | UnsupportedOperationException none) {
      return false;
    }
  }

  /**
   * Takes over the world that {@code setUp} gives the window's inputs and effects to. The future
   * completes once the window is closed.
   */
  public static CompletableFuture<?> open(
      BiFunction<Supplier<Move>, Consumer<Effect>, View> setUp) {
    return CompletableFuture.supplyAsync(() -> new ArenaWindow(setUp), SwingUtilities::invokeLater)
        .thenComposeAsync(ArenaWindow::play, SwingUtilities::invokeLater);
  }

  private CompletableFuture<Boolean> play() {
    JFrame frame = new JFrame("Statecast arena");
    frame.add(this);
    frame.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
    frame.setResizable(false);
    frame.pack();
    frame.setLocationRelativeTo(null);
    frame.setVisible(true);
    requestFocusInWindow();

    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    Timer timer = new Timer(16, null);
    timer.addActionListener(
        event -> {
          if (frame.isDisplayable()) {
            view.world.tick();
            paintImmediately(getVisibleRect());
            getToolkit().sync(); // X11 would hold the picture back
          } else {
            timer.stop();
            view.world.close();
            closed.complete(true);
          }
        });
    timer.start();
    return closed;
  }

  private Move nextInput() {
    return controls.take(view.me().map(view::drawn).orElse(controls.pointer));
  }

  private void showEffect(Effect effect) {
    picture.add(effect);
  }

  @Override
  protected void paintComponent(Graphics g) {
    picture.draw((Graphics2D) g);
  }

  @Override
  protected void processEvent(AWTEvent event) {
    if (event instanceof MouseEvent mouse) {
      controls.pointer =
          new Point(mouse.getX() / (float) Picture.TILE, mouse.getY() / (float) Picture.TILE);
    }
    switch (event.getID()) {
      case KeyEvent.KEY_PRESSED, MouseEvent.MOUSE_PRESSED -> {
        if (controls.press(codeOf(event))
            && codeOf(event) == KeyEvent.VK_P
            && view instanceof Client client) {
          client.setPredicting(!client.isPredicting());
        }
      }
      case KeyEvent.KEY_RELEASED, MouseEvent.MOUSE_RELEASED -> controls.release(codeOf(event));
      case FocusEvent.FOCUS_LOST -> controls.releaseAll();
      default -> super.processEvent(event);
    }
  }

  private static int codeOf(AWTEvent event) {
    if (event instanceof MouseEvent mouse) {
      return mouse.getButton() == MouseEvent.BUTTON1 ? Controls.LEFT_BUTTON : Controls.RIGHT_BUTTON;
    }
    return ((KeyEvent) event).getKeyCode();
  }
}
