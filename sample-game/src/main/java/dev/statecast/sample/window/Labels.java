package dev.statecast.sample.window;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.client.Scene;
import java.awt.Color;
import java.awt.geom.Point2D;

/** Names and health bars over the characters, and signs over the portals. */
final class Labels {
  private Labels() {}

  static void draw(Pen pen, Scene scene, Camera camera) {
    for (Portal portal : scene.portals()) {
      Point2D sign = camera.toScreen(portal.spot().along(-Math.PI / 2, 3.7));
      pen.centred("To " + portal.destination, sign.getX(), sign.getY(), Pen.STRONG, Pen.PARCHMENT);
    }
    for (Character character : scene.characters()) {
      Character master = scene.kin().masterOf(character);
      if (character.isAlive() && (master == null || master.mount != character)) {
        Point2D top = camera.above(character, Figure.height(character));
        Color colour = colourOf(character, scene);
        pen.bar(top.getX() - 15, top.getY() - 4, 30, 3, character.health.fraction(), colour);
        pen.centred(character.name, top.getX(), top.getY() - 8, Pen.SMALL, Pen.shaded(colour, 1.6));
      }
    }
  }

  /** Blue for players and their pets, green for other friends, and red for the rest. */
  static Color colourOf(Character character, Scene scene) {
    if (scene.isEnemy(character)) {
      return Pen.BLOOD;
    }
    return scene.kin().leaderOf(character).playerState != null ? Pen.SKY : Pen.LEAF;
  }
}
