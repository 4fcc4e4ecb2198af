package dev.statecast.sample.window;

import dev.statecast.sample.actors.Attribute;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.Names;
import java.awt.Color;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The hero's own numbers, and the health of the party. */
final class HeroPanel {
  private static final int WIDTH = 232;
  private static final int ROW = 16;

  private HeroPanel() {}

  static void draw(Pen pen, Scene scene) {
    Character hero = scene.hero();
    Map<String, String> numbers = new LinkedHashMap<>();
    numbers.put("gold", Integer.toString(hero.gold));
    if (hero.playerState != null) {
      numbers.put("kills", Integer.toString(hero.playerState.kills));
    }
    numbers.put("speed", Integer.toString(hero.speed.value));
    hero.attributes.forEach(
        (name, attribute) -> numbers.put(name, Integer.toString(attribute.value)));
    hero.effects.forEach(
        (spell, effect) ->
            numbers.put(spell, 1 + effect.framesLeft() / GameState.FRAMES_PER_SECOND + " s"));

    int height = 106 + ROW * ((numbers.size() + 1) / 2);
    pen.panel(WIDTH, height);
    pen.text(hero.name, 12, 22, Pen.HEADING, Pen.GOLD);
    pen.text(
        "Level " + hero.level + " " + hero.race + " " + hero.profession, 12, 38, Pen.BODY, Pen.DIM);
    gauge(pen, 47, hero.health, Pen.BLOOD);
    gauge(pen, 66, hero.energy, Pen.SKY);
    pen.bar(
        12, 85, WIDTH - 24, 4, (double) hero.experience / hero.experienceForNextLevel(), Pen.GOLD);
    int index = 0;
    for (Map.Entry<String, String> number : numbers.entrySet()) {
      int x = 12 + 110 * (index % 2);
      int y = 110 + ROW * (index / 2);
      Color colour = hero.effects.containsKey(number.getKey()) ? Pen.LEAF : Pen.DIM;
      pen.text(Names.title(number.getKey()), x, y, Pen.BODY, colour);
      pen.flushRight(number.getValue(), x + 98, y, Pen.BODY, Pen.PARCHMENT);
      index++;
    }
    if (hero.party != 0) {
      drawParty(pen.at(0, height + 8), scene.party());
    }
  }

  private static void drawParty(Pen pen, List<Character> others) {
    pen.panel(WIDTH, 30 + 24 * others.size());
    pen.text("Party", 12, 19, Pen.STRONG, Pen.GOLD);
    int y = 37;
    for (Character member : others) {
      pen.text(member.name, 12, y, Pen.BODY, Pen.PARCHMENT);
      pen.flushRight(member.zone, WIDTH - 12, y, Pen.BODY, Pen.DIM);
      pen.bar(12, y + 5, WIDTH - 24, 4, member.health.fraction(), Pen.LEAF);
      y += 24;
    }
  }

  private static void gauge(Pen pen, int y, Attribute attribute, Color colour) {
    pen.bar(12, y, WIDTH - 24, 13, attribute.fraction(), colour);
    pen.centred(attribute.toString(), WIDTH / 2.0, y + 10, Pen.SMALL, Color.WHITE);
  }
}
