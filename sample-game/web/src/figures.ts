import type { World } from "@statecast/client";
import { type Character, CharacterRpc, Stance } from "../generated/GameSchema.js";
import type { Camera } from "./camera.js";
import { isAlive, type Scene } from "./scene.js";
import { box, drawBody, heightOf, oval } from "./shapes.js";

const BLOW_MILLIS = 900;

/** Draws the characters, with their names, their health and the blows that they take. */
export class Figures {
  readonly #camera: Camera;
  /** The last that each has taken. It goes when its character does. */
  readonly #blows = new WeakMap<Character, { amount: number; time: number }>();

  constructor(world: World, camera: Camera) {
    this.#camera = camera;
    CharacterRpc.onStruck(world, (victim, _by, _spell, amount) => {
      this.#blows.set(victim, { amount, time: performance.now() });
    });
  }

  draw(scene: Scene): void {
    const northFirst = [...scene.characters].sort((one, other) => one.y - other.y);
    northFirst.forEach((character) => this.#drawFigure(character, scene.hero));
    northFirst.filter(isAlive).forEach((character) => this.#drawLabels(character, scene));
  }

  #drawFigure(character: Character, hero: Character): void {
    const spot = this.#camera.spotOf(character);
    const isStill = character.stance === Stance.WAITING || character.stance === Stance.DEAD;
    this.#camera.at(spot, (pen) => {
      const isMarked = character === hero || character === hero.target;
      oval(pen, isMarked ? "#f2cd6baa" : "#0003", 0, 0, 0.65, 0.26);
      pen.scale(Math.cos(character.heading) < 0 ? -1 : 1, 1);
      if (!isAlive(character)) {
        pen.globalAlpha = 0.5;
        pen.scale(1, 0.4);
      }
      drawBody(pen, character, isStill ? 0 : 0.12 * Math.sin(performance.now() / 80));
    });
  }

  #drawLabels(character: Character, { enemies }: Scene): void {
    const camera = this.#camera;
    const spot = camera.spotOf(character);
    const top = heightOf(character) + 0.3;
    const friendly = character.playerState === null ? "#b8f0a8" : "#9fe3ff";
    const colour = enemies.includes(character) ? "#ffb3a7" : friendly;
    const { value = 0, max = 1 } = character.health ?? {};
    camera.at(spot, (pen) => {
      box(pen, "#000a", -0.64, -top - 0.04, 1.28, 0.2);
      box(pen, colour, -0.6, -top, (1.2 * value) / max, 0.12);
    });
    camera.label(character.name ?? "", spot, top + 0.2, colour);

    const blow = this.#blows.get(character);
    const age = (performance.now() - (blow?.time ?? -Infinity)) / BLOW_MILLIS;
    if (blow !== undefined && age < 1) {
      camera.label(`${blow.amount > 0 ? "+" : ""}${blow.amount}`, spot, top + 0.8 + age, "#fff");
    }
  }
}
