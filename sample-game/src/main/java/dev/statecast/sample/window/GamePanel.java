package dev.statecast.sample.window;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Scene;
import java.awt.Dimension;
import java.awt.Graphics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.swing.JPanel;

/** Puts the picture together: the land, those on it, and the panels over them. */
@SuppressWarnings("serial") // It is never serialized.
final class GamePanel extends JPanel {
  private final GameClient client;
  private final Camera camera;
  private final Animations animations;
  private final Hud hud;
  private final Controls controls;

  GamePanel(GameClient client) {
    super(null);
    this.client = client;
    camera = new Camera(client.simulation());
    animations = new Animations(client.world(), camera);
    hud = new Hud(client);
    controls = new Controls(client, camera, animations, hud);
    controls.attachTo(this);
    setPreferredSize(new Dimension(1120, 700));
    setBackground(Pen.NIGHT);
    client.journal().note("Click to walk or attack. Enter to chat; /help lists the commands.");
  }

  void frame() {
    client.world().tick();
    repaint();
  }

  @Override
  public void doLayout() {
    controls.chatBox().setBounds(ChatPanel.inputBounds(getHeight()));
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    super.paintComponent(graphics);
    Pen pen = Pen.on(graphics);
    client.scene().ifPresentOrElse(scene -> draw(pen, scene), () -> drawStatus(pen));
  }

  private void draw(Pen pen, Scene scene) {
    camera.follow(scene.hero(), getWidth(), getHeight());
    double seconds = client.world().timeMillis() / 1000;
    Pen land = camera.inMetres(pen);
    Landscape landscape = new Landscape(scene, camera.view(), seconds);
    landscape.drawGround(land);

    List<Sprite> sprites = new ArrayList<>(landscape.sprites());
    List<Character> characters = scene.characters();
    characters.forEach(character -> sprites.add(Figure.of(character, scene, camera, seconds)));
    sprites.sort(Comparator.comparingDouble(sprite -> sprite.foot().y()));
    sprites.forEach(sprite -> sprite.drawOn(land));

    if (camera.showsGrid()) {
      GridOverlay.draw(pen, scene, camera);
    } else {
      Labels.draw(pen, scene, camera);
    }
    animations.draw(pen);
    hud.draw(pen, scene, getWidth(), getHeight());
  }

  private void drawStatus(Pen pen) {
    String reason = client.connection().closeReason();
    String status = reason == null ? "Connecting..." : "Disconnected: " + reason;
    pen.centred(status, getWidth() / 2.0, getHeight() / 2.0, Pen.HEADING, Pen.PARCHMENT);
  }
}
