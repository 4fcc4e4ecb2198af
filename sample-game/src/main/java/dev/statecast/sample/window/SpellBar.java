package dev.statecast.sample.window;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.Names;
import dev.statecast.sample.data.Spell;
import java.awt.Color;
import java.awt.Rectangle;
import java.util.List;

/** The memorised spells, each darkened for as long as it recharges. */
final class SpellBar {
  private static final int SLOT = 62;
  private static final int HEIGHT = 68;

  private SpellBar() {}

  static void draw(Pen screen, Scene scene, Buttons buttons, int left, int bottom) {
    Pen pen = screen.at(left, bottom - HEIGHT);
    pen.panel(SLOT * Character.MAX_MEMORISED + 8, HEIGHT);
    List<Spell> spells = scene.memorisedSpells();
    for (int slot = 0; slot < Character.MAX_MEMORISED; slot++) {
      Pen icon = pen.at(4 + SLOT * (slot + 0.5), 28);
      icon.box(-21, -21, 42, 42, 10, Pen.faded(Color.BLACK, 0.6));
      if (slot < spells.size()) {
        Spell spell = spells.get(slot);
        drawSpell(icon, spell, scene.hero().recharging.getOrDefault(spell.name(), 0));
        buttons.add(
            new Rectangle(left + 4 + SLOT * slot, bottom - HEIGHT, SLOT, HEIGHT),
            () -> scene.cast(spell));
      }
      icon.text(Integer.toString(slot + 1), -17, -9, Pen.SMALL, Pen.PARCHMENT);
    }
  }

  private static void drawSpell(Pen pen, Spell spell, int framesLeft) {
    Color colour = Pen.colour(spell.colour());
    pen.box(-20, -20, 40, 40, 9, Pen.shaded(colour, 0.35));
    int rays = spell.harms() ? 8 : 4;
    for (int ray = 0; ray < rays; ray++) {
      pen.turned(2 * Math.PI * ray / rays).polygon(colour, -5, 0, 0, -17, 5, 0);
    }
    pen.oval(0, 0, 5, 5, Pen.shaded(colour, 1.7));
    if (framesLeft > 0) {
      double dark = 40.0 * framesLeft / Math.max(framesLeft, GameState.frames(spell.recharge()));
      pen.box(-20, 20 - dark, 40, dark, 9, Pen.faded(Color.BLACK, 0.7));
      pen.centred(
          Integer.toString(1 + framesLeft / GameState.FRAMES_PER_SECOND),
          0,
          5,
          Pen.STRONG,
          Color.WHITE);
    }
    pen.centred(Names.title(spell.name()), 0, 34, Pen.SMALL, Pen.DIM);
  }
}
