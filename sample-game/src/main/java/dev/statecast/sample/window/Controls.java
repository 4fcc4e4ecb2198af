package dev.statecast.sample.window;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.client.Typing;
import dev.statecast.sample.data.Spell;
import dev.statecast.sample.data.Spot;
import java.awt.Point;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JTextField;

/** Turns clicks and keys into intentions. Whether they are allowed is for the server to say. */
final class Controls {
  private static final double CLICK_METRES = 1.1;

  private final GameClient client;
  private final Camera camera;
  private final Animations animations;
  private final Hud hud;
  private final JTextField chatBox = new JTextField();
  private final Keyboard keyboard = new Keyboard();

  Controls(GameClient client, Camera camera, Animations animations, Hud hud) {
    this.client = client;
    this.camera = camera;
    this.animations = animations;
    this.hud = hud;
  }

  JTextField chatBox() {
    return chatBox;
  }

  void attachTo(JPanel panel) {
    panel.setFocusable(true);
    panel.setFocusTraversalKeysEnabled(false);
    panel.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            keyboard.giveTo(panel);
            if (!hud.click(event.getPoint())) {
              client.scene().ifPresent(scene -> click(scene, event.getPoint()));
            }
          }
        });
    panel.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            client.scene().ifPresent(scene -> press(scene, event.getKeyCode()));
          }
        });
    chatBox.setFont(Pen.BODY);
    chatBox.setBackground(Pen.shaded(Pen.NIGHT, 0.6));
    chatBox.setForeground(Pen.PARCHMENT);
    chatBox.setCaretColor(Pen.GOLD);
    chatBox.setBorder(BorderFactory.createEmptyBorder(2, 4, 2, 4));
    // An action listener would miss an Enter that comes before the box first has the focus.
    chatBox.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            if (event.getKeyCode() == KeyEvent.VK_ENTER) {
              event.consume();
              type(chatBox.getText());
              chatBox.setText("");
              keyboard.giveTo(panel);
            }
          }
        });
    panel.add(chatBox);
  }

  private void click(Scene scene, Point point) {
    Spot spot = camera.toLand(point);
    Optional<Character> enemy =
        scene.nearest(
            other ->
                scene.isEnemy(other)
                    && camera.above(other, Figure.height(other) / 2).distance(point)
                        <= CLICK_METRES * camera.scale());
    if (enemy.isPresent()) {
      attack(scene, enemy.get());
      return;
    }
    // A click on a portal's arch means its threshold.
    Spot goal =
        scene.portals().stream()
            .map(Portal::spot)
            .filter(portal -> portal.along(-Math.PI / 2, 1.5).distanceTo(spot) <= 1.8)
            .findAny()
            .orElse(spot);
    client.walkTo(goal);
    animations.markGoal(goal);
  }

  private void press(Scene scene, int key) {
    List<Spell> spells = scene.memorisedSpells();
    switch (key) {
      case KeyEvent.VK_ENTER -> keyboard.giveTo(chatBox);
      case KeyEvent.VK_G -> camera.toggleGrid();
      case KeyEvent.VK_T -> type("/tame");
      case KeyEvent.VK_R -> type("/ride");
      case KeyEvent.VK_TAB ->
          scene.nearest(scene::isEnemy).ifPresent(enemy -> attack(scene, enemy));
      default -> {
        if (key >= KeyEvent.VK_1 && key < KeyEvent.VK_1 + spells.size()) {
          scene.cast(spells.get(key - KeyEvent.VK_1));
        }
      }
    }
  }

  private static void attack(Scene scene, Character enemy) {
    PlayerControllerRpc.attack(scene.world(), scene.me(), enemy);
  }

  private void type(String line) {
    client.scene().ifPresent(scene -> new Typing(scene, client.journal()).enter(line));
  }
}
