package dev.statecast.sample.window;

import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.Names;
import java.awt.Point;

/** Lays out the panels over the land. */
final class Hud {
  static final int MARGIN = 12;

  private final GameClient client;
  private final TrafficMeter traffic;
  private final Buttons buttons = new Buttons();

  Hud(GameClient client) {
    this.client = client;
    traffic = new TrafficMeter(client);
  }

  /** Returns whether the click was on a button. */
  boolean click(Point point) {
    return buttons.click(point);
  }

  void draw(Pen pen, Scene scene, int width, int height) {
    buttons.clear();
    HeroPanel.draw(pen.at(MARGIN, MARGIN), scene);
    new SidePanel(scene, buttons, width - SidePanel.WIDTH - MARGIN).draw(pen);
    ChatPanel.draw(pen, client.journal(), height);
    SpellBar.draw(
        pen,
        scene,
        buttons,
        Math.max(ChatPanel.WIDTH + 2 * MARGIN, width / 2 - 60),
        height - MARGIN);
    traffic.draw(
        pen.at(width - TrafficMeter.WIDTH - MARGIN, height - TrafficMeter.HEIGHT - MARGIN));

    Pen title = pen.at(width / 2.0 - 110, MARGIN);
    title.panel(220, 46);
    title.centred(Names.title(scene.zone().name), 110, 22, Pen.HEADING, Pen.GOLD);
    String players =
        scene.state().playersIn(scene.zone().name).size()
            + " here, "
            + scene.state().players.size()
            + " online";
    title.centred(players, 110, 38, Pen.BODY, Pen.DIM);
    if (!scene.hero().isAlive() || client.connection().isSuspended()) {
      String news =
          scene.hero().isAlive()
              ? "Reconnecting..."
              : "You have fallen. The shrine calls you back.";
      pen.centred(news, width / 2.0, height / 3.0, Pen.HEADING, Pen.PARCHMENT);
    }
  }
}
