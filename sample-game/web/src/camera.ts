import type { Track, World } from "@statecast/client";
import { Character } from "../generated/GameSchema.js";

/** Two of the server's frames, and one more for jitter. */
const DELAY_MILLIS = 150;
const TELEPORT_METRES = 10;
/** Less than the server lets a hero see, so that nobody appears out of thin air. */
const METRES_ACROSS = 44;
const MIN_PIXELS_PER_METRE = 24;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where things are on the canvas. Characters are shown a little in the past, to move smoothly. */
export class Camera {
  readonly canvas: HTMLCanvasElement;
  readonly pen: CanvasRenderingContext2D;
  readonly #east: Track<Character>;
  readonly #south: Track<Character>;
  /** Where on the canvas the zone's north-west corner is. */
  #origin: Point = { x: 0, y: 0 };
  #scale = MIN_PIXELS_PER_METRE;

  constructor(world: World, canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d");
    if (pen === null) {
      throw new Error("this browser cannot draw on a canvas");
    }
    this.canvas = canvas;
    this.pen = pen;
    const smooth = world.interpolate(Character, DELAY_MILLIS);
    this.#east = smooth.linear((character) => character.x, TELEPORT_METRES);
    this.#south = smooth.linear((character) => character.y, TELEPORT_METRES);
  }

  /** Where to draw a character now, in metres. */
  spotOf(character: Character): Point {
    return { x: this.#east.get(character), y: this.#south.get(character) };
  }

  /** Starts a picture with the hero in its middle. The pen then counts in CSS pixels. */
  follow(hero: Character): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    // Setting the size also wipes the canvas.
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.#scale = Math.max(MIN_PIXELS_PER_METRE, Math.max(width, height) / METRES_ACROSS);
    const { x, y } = this.spotOf(hero);
    this.#origin = { x: width / 2 - x * this.#scale, y: height / 2 - y * this.#scale };
  }

  toLand({ x, y }: Point): Point {
    return { x: (x - this.#origin.x) / this.#scale, y: (y - this.#origin.y) / this.#scale };
  }

  /** Draws in metres, around a spot. */
  at(spot: Point, draw: (pen: CanvasRenderingContext2D) => void): void {
    const { x, y } = this.#toScreen(spot);
    this.pen.save();
    this.pen.transform(this.#scale, 0, 0, this.#scale, x, y);
    draw(this.pen);
    this.pen.restore();
  }

  /** Writes some metres above a spot, in letters of one size whatever the scale. */
  label(text: string, spot: Point, metres: number, colour: string): void {
    const { x, y } = this.#toScreen({ x: spot.x, y: spot.y - metres });
    const { pen } = this;
    pen.font = "600 12px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.lineJoin = "round";
    pen.lineWidth = 3;
    pen.strokeStyle = "#000a";
    pen.strokeText(text, x, y);
    pen.fillStyle = colour;
    pen.fillText(text, x, y);
  }

  #toScreen({ x, y }: Point): Point {
    return { x: this.#origin.x + x * this.#scale, y: this.#origin.y + y * this.#scale };
  }
}
