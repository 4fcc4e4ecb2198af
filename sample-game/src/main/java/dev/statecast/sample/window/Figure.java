package dev.statecast.sample.window;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.Body;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Looks;
import dev.statecast.sample.data.Spot;
import java.awt.Color;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The picture of a character, made of what everyone sees: its body, looks, stance and equipment.
 */
final class Figure {
  private static final double SADDLE = 0.85;
  private static final Color DARK = new Color(0x2a2320);
  private static final List<Color> HAIR =
      IntStream.of(0x4a2e1a, 0xe3c15a, 0xb5482a, 0x22202a, 0xdedede, 0x8a5a2c)
          .mapToObj(Color::new)
          .toList();

  private final Character it;
  private final Color skin;
  private final double seconds;

  /** From -1 to 1 while the legs move. */
  private final double gait;

  private Figure(Character it, double seconds, boolean moves) {
    this.it = it;
    this.seconds = seconds;
    skin = Pen.colour(it.body.colour());
    gait = moves ? Math.sin(12 * seconds) : 0;
  }

  static Sprite of(Character character, Scene scene, Camera camera, double seconds) {
    Character master = scene.kin().masterOf(character);
    boolean isRidden = master != null && master.mount == character;
    Character leading = master != null && isRidden ? master : character;
    boolean moves = !Set.of(Stance.WAITING, Stance.FIGHTING, Stance.DEAD).contains(leading.stance);
    Figure figure = new Figure(character, seconds + scene.world().netId(character) % 17, moves);
    // A mount is drawn just behind its rider.
    Spot foot = camera.spotOf(leading).along(-Math.PI / 2, isRidden ? 0.01 : 0);
    return new Sprite(
        foot,
        pen -> {
          if (character == scene.hero() || character == scene.hero().target) {
            pen.ring(0, 0, 0.8, 0.36, 0.09, character == scene.hero() ? Pen.GOLD : Pen.BLOOD);
          }
          figure.draw(pen);
        });
  }

  /** How many metres above its feet a character ends. */
  static double height(Character character) {
    return switch (character.body.shape()) {
      case PERSON -> character.mount == null ? 1.85 : 1.85 + SADDLE;
      case CRITTER -> 0.95;
      case HOUND -> 1.35;
      case STAG, HORSE -> 2.1;
    };
  }

  private void draw(Pen ground) {
    ground.oval(0, 0, 0.55, 0.2, Pen.SHADOW);
    Pen pen = ground.scaled(Math.cos(it.heading) < 0 ? -1 : 1, 1);
    if (it.body.shape() == Body.Build.PERSON) {
      pen =
          it.isAlive()
              ? pen.at(0, it.mount == null ? 0 : -SADDLE)
              : pen.at(0.7, -0.15).turned(-Math.PI / 2);
      person(pen);
    } else {
      double size =
          switch (it.body.shape()) {
            case CRITTER -> 0.55;
            case HOUND -> 0.9;
            case HORSE -> 1.3;
            default -> 1;
          };
      beast(
          it.isAlive() ? pen.scaled(size, size) : pen.at(0, -0.7 * size).scaled(size, -0.7 * size));
    }
  }

  /** The figures face east. */
  private void person(Pen pen) {
    pen.line(-0.12, -0.45, -0.12 + 0.2 * gait, -0.06, 0.2, DARK);
    pen.line(0.12, -0.45, 0.12 - 0.2 * gait, -0.06, 0.2, DARK);
    Item armour = it.equipment.get(ItemKind.Slot.ARMOUR);
    Color cloth = armour == null ? Pen.PARCHMENT : Pen.colour(armour.kind.colour());
    pen.box(-0.37, -1.1, 0.74, 0.78, 0.4, Pen.shaded(cloth, 0.55));
    pen.box(-0.32, -1.05, 0.64, 0.68, 0.35, cloth);
    pen.box(-0.32, -0.62, 0.64, 0.1, 0, Pen.shaded(cloth, 0.55));
    head(pen.at(0.02, -1.35));

    double swing = it.stance == Stance.FIGHTING ? 0.9 + 0.8 * Math.sin(2 * Math.PI * seconds) : 0.3;
    Pen hand = pen.at(0.42, -0.68).turned(swing);
    Item weapon = it.equipment.get(ItemKind.Slot.WEAPON);
    if (weapon != null) {
      hand.line(0, 0.2, 0, -0.85, 0.16, DARK);
      hand.line(0, 0.2, 0, -0.85, 0.1, Pen.colour(weapon.kind.colour()));
    }
    hand.oval(0, 0, 0.11, 0.11, skin);
  }

  private void head(Pen pen) {
    Looks looks = it.looks;
    Color hair = HAIR.get(Math.floorMod(looks.hair(), HAIR.size()));
    if (looks.gender() == Looks.Gender.FEMALE) {
      pen.box(-0.42, -0.2, 0.5, 0.65, 0.35, hair);
    }
    pen.oval(-0.03, -0.08, 0.38, 0.36, hair);
    pen.oval(0.05, 0.04, 0.3, 0.28, Pen.shaded(skin, 1 - 0.09 * (looks.face() % 4)));
    if (looks.beard() > 0) {
      pen.polygon(hair, -0.2, 0.14, 0.33, 0.14, 0.1, 0.34 + 0.1 * (looks.beard() % 4));
    }
    pen.oval(0.02, 0.02, 0.04, 0.055, DARK);
    pen.oval(0.22, 0.02, 0.04, 0.055, DARK);
  }

  private void beast(Pen pen) {
    Body.Build build = it.body.shape();
    Color shade = Pen.shaded(skin, 0.65);
    boolean isTall = build == Body.Build.STAG || build == Body.Build.HORSE;
    double back = isTall ? -0.75 : -0.52;
    for (double hip : new double[] {-0.42, 0.36}) {
      pen.line(hip, back, hip + 0.2 * gait, -0.04, 0.13, shade);
      pen.line(hip + 0.1, back, hip + 0.1 - 0.2 * gait, -0.04, 0.13, skin);
    }
    switch (build) {
      case HOUND -> pen.line(-0.55, back - 0.1, -0.95, back - 0.32, 0.18, shade);
      case HORSE -> pen.line(-0.62, back - 0.1, -0.82, back + 0.35, 0.16, DARK);
      default -> pen.oval(-0.64, back - 0.12, 0.14, 0.14, Pen.PARCHMENT);
    }
    pen.oval(0, back + 0.03, 0.66, 0.33, shade);
    pen.oval(0, back - 0.02, 0.63, 0.28, skin);

    double crown = back - (isTall ? 0.58 : 0.3);
    if (build == Body.Build.HORSE) {
      pen.line(0.3, back - 0.2, 0.54, crown - 0.1, 0.2, DARK);
    }
    pen.line(0.42, back, 0.66, crown, 0.27, skin);
    Pen head = pen.at(0.68, crown);
    double ear = build == Body.Build.CRITTER ? 0.7 : 0.42;
    head.polygon(shade, -0.2, -0.05, -0.16, -ear, 0.05, -0.12);
    head.oval(0, 0, 0.24, 0.2, skin);
    head.line(0.05, 0.03, 0.3, 0.1, 0.19, skin);
    head.oval(0.38, 0.08, 0.05, 0.05, DARK);
    head.oval(0.07, -0.04, 0.04, 0.04, DARK);
    if (build == Body.Build.STAG) {
      head.line(0, -0.18, -0.1, -0.65, 0.05, Pen.PARCHMENT);
      head.line(-0.04, -0.35, 0.2, -0.6, 0.05, Pen.PARCHMENT);
    }
  }
}
