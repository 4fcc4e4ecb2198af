package dev.statecast.arena.window;

import dev.statecast.arena.Main;
import dev.statecast.arena.net.Client;
import dev.statecast.arena.net.Peer;
import dev.statecast.arena.net.View;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Point;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.arena.rules.Walls;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;

/** Runs the real game, over QUIC, and plays it with the mouse and the keyboard. */
final class Player {
  static final String DONE = "played to the end";

  private final Robot robot;
  private final View view;
  private final Rectangle screen;

  private Player() throws Exception {
    robot = new Robot();
    await("the window opens", () -> Window.getWindows().length > 0 && frame().isShowing());
    ArenaWindow arena = onSwing(() -> (ArenaWindow) frame().getContentPane().getComponent(0));
    view = arena.view;
    screen = onSwing(() -> new Rectangle(arena.getLocationOnScreen(), arena.getSize()));
    await("it has the keyboard", arena::isFocusOwner);
  }

  public static void main(String[] args) {
    new Thread(() -> Main.main(args)).start();
    try {
      if (args[0].equals("lobby")) {
        new Player().joinBout();
      } else {
        new Player().play();
      }
      System.out.println(DONE);
      SwingUtilities.invokeLater(() -> frame().dispose());
      Thread.sleep(30_000); // The game exits by itself.
      throw new AssertionError("the game has outlived its window");
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }

  /** A bout may end at any moment, so this does not play one. */
  private void joinBout() throws Exception {
    await("the fighter is drawn", () -> view.me().isPresent() && ringIsDrawnAt(view.drawn(me())));
    await("it has three opponents", () -> view.world.all(Fighter.class).size() == 4);
    screenshot("lobby");
  }

  private void play() throws Exception {
    await("the fighter arrives", () -> view.me().isPresent());
    await("it is drawn", () -> ringIsDrawnAt(view.drawn(me())));
    // Each start is in a corner.
    boolean isSouth = onSwing(() -> me().y > 7);
    walk(isSouth ? KeyEvent.VK_W : KeyEvent.VK_S, () -> isSouth ? me().y < 8 : me().y > 6);

    robot.mouseMove(screen.x + screen.width / 2, screen.y + 8 * Picture.TILE);
    Point pointer = new Point(Walls.WIDTH / 2f, 8);
    await("the mouse aims", () -> Math.abs(me().aim - me().place().angleTo(pointer)) < 0.01);
    await("space fires a rocket", () -> tap(KeyEvent.VK_SPACE), this::hasRocket);
    int hits = onSwing(() -> me().score.gunHits);
    await("a click hits a bot", this::clickOnEachBot, () -> me().score.gunHits > hits);
    await("the round trip is known", () -> view.world.counters().networkRttMillis() >= 140);
    if (view instanceof Peer peer) {
      await("a guess is wrong", () -> peer.match.rollbacks() > 0);
      await("nothing has gone wrong", () -> peer.problem().isEmpty());
      screenshot("duel");
    } else {
      switchPrediction((Client) view);
    }
  }

  private void switchPrediction(Client client) throws Exception {
    screenshot("on");
    tap(KeyEvent.VK_P);
    await("P turns prediction off", () -> !client.simulation.isPredicted(me()));
    walk(KeyEvent.VK_D, () -> me().x > 3);
    screenshot("off");
    tap(KeyEvent.VK_P);
    await("P turns it on again", () -> client.simulation.isPredicted(me()));
  }

  private Fighter me() {
    return view.me().orElseThrow();
  }

  private boolean hasRocket() {
    return view.world.all(Rocket.class).stream().anyMatch(rocket -> rocket.shooter == me());
  }

  private boolean ringIsDrawnAt(Point at) {
    int x = screen.x + (int) ((at.x() - 0.34f) * Picture.TILE);
    return robot.getPixelColor(x, screen.y + (int) (at.y() * Picture.TILE)).equals(Picture.OWN);
  }

  private void clickOnEachBot() {
    for (Fighter fighter : view.world.all(Fighter.class)) {
      Point at = view.drawn(fighter);
      if (fighter != me() && !Walls.hide(view.drawn(me()), at)) {
        robot.mouseMove(
            screen.x + (int) (at.x() * Picture.TILE), screen.y + (int) (at.y() * Picture.TILE));
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
      }
    }
  }

  private void walk(int key, Callable<Boolean> arrived) throws Exception {
    robot.keyPress(key);
    await(KeyEvent.getKeyText(key) + " walks", arrived);
    robot.keyRelease(key);
  }

  private void tap(int key) {
    robot.keyPress(key);
    robot.keyRelease(key);
  }

  private void screenshot(String name) throws Exception {
    Path file = Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png");
    ImageIO.write(robot.createScreenCapture(screen), "png", file.toFile());
  }

  private static JFrame frame() {
    return (JFrame) Window.getWindows()[0];
  }

  private static void await(String what, Callable<Boolean> condition) throws Exception {
    await(what, () -> {}, condition);
  }

  /** Tries again and again, since the bots may knock this player out at any time. */
  private static void await(String what, Runnable attempt, Callable<Boolean> condition)
      throws Exception {
    long start = System.nanoTime();
    while (!onSwing(condition)) {
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(60)) {
        throw new AssertionError("still waiting until " + what);
      }
      SwingUtilities.invokeAndWait(attempt);
      Thread.sleep(30);
    }
  }

  /** The view belongs to Swing's thread. */
  private static <T> T onSwing(Callable<T> question) throws Exception {
    FutureTask<T> answer = new FutureTask<>(question);
    SwingUtilities.invokeLater(answer);
    return answer.get();
  }
}
