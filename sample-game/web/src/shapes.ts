import { Build, type Character } from "../generated/GameSchema.js";

type Pen = CanvasRenderingContext2D;

/** All animals are one drawing, in these sizes. */
const ANIMAL_SIZES = { CRITTER: 0.45, HOUND: 0.7, STAG: 0.85, HORSE: 1.1 };
const CLOTHES = new Map([
  ["mage", "#5b55c8"],
  ["warrior", "#b5483d"],
  ["guard", "#9aa7b8"],
]);

export function oval(pen: Pen, colour: string, x: number, y: number, rx: number, ry = rx): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
  pen.fill();
}

export function box(pen: Pen, colour: string, x: number, y: number, w: number, h: number): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, w, h);
}

/** In metres. */
export function heightOf({ body }: Character): number {
  const shape = body?.shape ?? Build.PERSON;
  return shape === Build.PERSON ? 1.8 : 1.9 * ANIMAL_SIZES[shape];
}

/** Draws a character that faces east, with its feet at the origin. `swing` moves its legs. */
export function drawBody(pen: Pen, { body, profession }: Character, swing: number): void {
  const shape = body?.shape ?? Build.PERSON;
  const skin = `#${body?.colour ?? "fff"}`;
  if (shape === Build.PERSON) {
    box(pen, "#3b2f2a", -0.22 + swing, -0.45, 0.18, 0.45);
    box(pen, "#3b2f2a", 0.04 - swing, -0.45, 0.18, 0.45);
    oval(pen, CLOTHES.get(profession ?? "") ?? "#7c4a3a", 0, -0.75, 0.38, 0.45);
    oval(pen, "#4a3222", -0.05, -1.43, 0.34);
    oval(pen, skin, 0.04, -1.34, 0.29);
    oval(pen, "#222", 0.18, -1.37, 0.045);
    return;
  }
  pen.scale(ANIMAL_SIZES[shape], ANIMAL_SIZES[shape]);
  for (const x of [-0.55 + swing, -0.35 - swing, 0.25 + swing, 0.45 - swing]) {
    box(pen, skin, x, -0.7, 0.13, 0.7);
  }
  oval(pen, skin, -0.75, -1, 0.18, 0.1); // tail
  oval(pen, skin, 0, -0.82, 0.72, 0.36);
  oval(pen, skin, 0.55, -1.1, 0.2, 0.35); // neck
  oval(pen, skin, 0.75, -1.35, 0.33, 0.2);
  oval(pen, shape === Build.STAG ? "#f3e9d2" : skin, 0.56, -1.62, 0.07, 0.24); // antler or ear
  oval(pen, "#222", 0.82, -1.4, 0.05);
}
