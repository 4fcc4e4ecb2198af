package dev.statecast.sample.window;

import dev.statecast.NetworkConditions;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.Spot;
import dev.statecast.sample.demo.Demo;
import dev.statecast.sample.demo.Pace;
import java.awt.Color;
import java.awt.Component;
import java.awt.EventQueue;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.imageio.ImageIO;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;

/** Plays the real window with the mouse and the keyboard, in the process that WindowTest starts. */
final class WindowDriver {
  private final Robot robot;
  private final GameClient client;
  private final Path pictures;
  private Rectangle screen;

  private WindowDriver(GameClient client, Path pictures) throws Exception {
    this.client = client;
    this.pictures = pictures;
    robot = new Robot();
  }

  public static void main(String[] args) {
    try {
      NetworkConditions network = NetworkConditions.perfect();
      Demo demo = new Demo(DataFile.builtIn(), "tcp://127.0.0.1:0", network, GameState.FRAME_TIME);
      GameClient client = GameClient.over(network, DataFile.builtIn(), demo.address(), "Wanderer");
      CompletableFuture<?> closed = GameWindow.open(client);
      new Thread(() -> demo.playWhile(4, () -> !closed.isDone())).start();
      new WindowDriver(client, Files.createDirectories(Path.of(args[0]))).play();
      SwingUtilities.invokeLater(() -> Window.getWindows()[0].dispose());
      closed.get(30, TimeUnit.SECONDS);
      System.exit(0);
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }

  private void play() throws Exception {
    await("the hero arrives", scene -> true);
    screen =
        read(
            scene -> {
              JComponent panel = ((JFrame) Window.getWindows()[0]).getRootPane();
              return new Rectangle(panel.getLocationOnScreen(), panel.getSize());
            });
    await("the land is drawn", scene -> isGreen(pixel(400, 100)) || isGreen(pixel(700, 450)));

    Spot start = read(scene -> scene.hero().spot());
    click(screen.width / 2 + 3 * 26, screen.height / 2 + 26);
    await("a click moves the hero", scene -> scene.hero().spot().distanceTo(start) > 2);

    click(screen.width - 100, 62);
    await("a click takes a quest", scene -> !scene.hero().questLog.isEmpty());

    // First, while the chat box has never had the focus.
    typeInOneInstant("\ngreetings\n\nto all\n");
    await(
        "keys that outrun the focus reach the chat",
        scene -> hasLine("[zone] Wanderer: greetings") && hasLine("[zone] Wanderer: to all"));
    type("\nto the goblins\n");
    await("the chat comes back", scene -> hasLine("[zone] Wanderer: to the goblins"));

    // The enemy moves, and may fall to someone else, so aim until a click lands.
    await(
        "a click picks an enemy",
        scene -> {
          if (scene.hero().target == null) {
            scene
                .nearest(other -> other.race.equals("goblin"))
                .ifPresent(goblin -> clickOn(goblin, scene));
          }
          return scene.hero().target != null && scene.hero().distanceTo(scene.hero().target) < 10;
        });
    await(
        "a key casts a spell",
        scene -> {
          if (scene.hero().recharging.isEmpty()) {
            type(scene.hero().target == null ? "\t" : "1");
          }
          return scene.hero().recharging.getOrDefault("fireball", 99) < GameState.frames(3) - 3;
        });
    photograph("game.png");

    int brightness = pixel(40, 470).getGreen() + pixel(1080, 500).getGreen();
    type("g");
    await(
        "the grid darkens what is out of sight",
        scene -> pixel(40, 470).getGreen() + pixel(1080, 500).getGreen() < 0.7 * brightness);
    photograph("grid.png");
  }

  /** On a busy machine the screen is some frames behind, so this paints first. */
  private void photograph(String name) throws Exception {
    BufferedImage picture =
        read(
            scene -> {
              JComponent panel = ((JFrame) Window.getWindows()[0]).getRootPane();
              panel.paintImmediately(panel.getVisibleRect());
              panel.getToolkit().sync();
              return robot.createScreenCapture(screen);
            });
    ImageIO.write(picture, "png", pictures.resolve(name).toFile());
  }

  private void clickOn(Character enemy, Scene scene) {
    int x = screen.width / 2 + Math.round(26 * (enemy.x - scene.hero().x));
    int y = screen.height / 2 + Math.round(26 * (enemy.y - scene.hero().y - 0.9f));
    click(Math.max(0, Math.min(screen.width - 1, x)), Math.max(0, Math.min(screen.height - 1, y)));
  }

  private boolean hasLine(String text) {
    return client.journal().lines().stream().anyMatch(line -> line.text().equals(text));
  }

  private static boolean isGreen(Color colour) {
    return colour.getGreen() > colour.getRed() + 20 && colour.getGreen() > colour.getBlue() + 20;
  }

  private Color pixel(int x, int y) {
    return robot.getPixelColor(screen.x + x, screen.y + y);
  }

  private void click(int x, int y) {
    robot.mouseMove(screen.x + x, screen.y + y);
    robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
    robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
  }

  private void type(String text) {
    for (int key : text.chars().map(KeyEvent::getExtendedKeyCodeForChar).toArray()) {
      robot.keyPress(key);
      robot.keyRelease(key);
    }
  }

  /** Swing gives keys of the millisecond in which the focus is asked for to its old owner. */
  private static void typeInOneInstant(String text) throws Exception {
    SwingUtilities.invokeAndWait(
        () -> {
          Component owner = Window.getWindows()[0].getFocusOwner();
          EventQueue queue = owner.getToolkit().getSystemEventQueue();
          long now = System.currentTimeMillis();
          for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            int key = KeyEvent.getExtendedKeyCodeForChar(letter);
            queue.postEvent(new KeyEvent(owner, KeyEvent.KEY_PRESSED, now, 0, key, letter));
            queue.postEvent(
                new KeyEvent(owner, KeyEvent.KEY_TYPED, now, 0, KeyEvent.VK_UNDEFINED, letter));
            queue.postEvent(new KeyEvent(owner, KeyEvent.KEY_RELEASED, now, 0, key, letter));
          }
        });
  }

  private void await(String what, Predicate<Scene> condition) throws Exception {
    Pace pace = new Pace(Duration.ofMillis(100));
    long start = System.nanoTime();
    while (!Boolean.TRUE.equals(read(condition::test))) {
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(40)) {
        throw new AssertionError(
            "still waiting until " + what + "; " + read(scene -> client.journal().lines()));
      }
      pace.awaitFrame();
    }
  }

  /** The client belongs to Swing's thread. Null while there is no scene. */
  private <T> T read(Function<Scene, T> question) throws Exception {
    FutureTask<T> answer = new FutureTask<>(() -> client.scene().map(question).orElse(null));
    SwingUtilities.invokeLater(answer);
    return answer.get();
  }
}
