import type { Class } from "../values/codec.js";
import type { World } from "../world.js";
import type { PlaybackClock } from "./playback-clock.js";

const LONGEST_DELAY_MILLIS = 5000;
/** So that a server cannot make one replica's samples grow without bound. */
const MAX_SAMPLES = 512;

/** One number of each actor. */
export interface Track<T> {
  /** The value to draw now. For an actor that has gone, it is its last value. */
  get(actor: T): number;
}

/**
 * Shows the replicas of one class a little in the past, so that they move smoothly between frames
 * that arrive unevenly. It never writes to an actor, and never guesses beyond the newest frame.
 */
export interface Interpolation<T> {
  /** Follows a coordinate. At a step longer than the distance, all of the actor's tracks jump. */
  linear(property: (actor: T) => number, teleportDistance?: number): Track<T>;
  /** Follows an angle in radians, the short way round. */
  radians(property: (actor: T) => number): Track<T>;
  /** Follows an angle in degrees, the short way round. */
  degrees(property: (actor: T) => number): Track<T>;
  /** Takes each change of a value, such as a zone or a count of respawns, for a teleport. */
  teleportOnChange(property: (actor: T) => unknown): void;
}

interface Sample {
  time: number;
  readonly isTeleport: boolean;
  /** One for each track. */
  readonly values: number[];
  /** One for each value whose change is a teleport. */
  readonly marks: unknown[];
}

export class Interpolator<T extends object> implements Interpolation<T> {
  readonly #world: World;
  readonly #playback: PlaybackClock;
  readonly #type: Class<T>;
  readonly #delayMillis: number;
  readonly #tracks: { property: (actor: T) => number; teleportDistance: number }[] = [];
  readonly #marks: ((actor: T) => unknown)[] = [];
  /** Each replica's recent values, oldest first. */
  readonly #histories = new Map<T, Sample[]>();

  constructor(world: World, playback: PlaybackClock, type: Class<T>, delayMillis: number) {
    if (!(delayMillis >= 0 && delayMillis <= LONGEST_DELAY_MILLIS)) {
      throw new RangeError(`the delay must be from 0 to 5000 milliseconds, not ${delayMillis}`);
    }
    this.#world = world;
    this.#playback = playback;
    this.#type = type;
    this.#delayMillis = delayMillis;
    world.onSpawn(type, (actor) => this.#sample(actor));
    world.onUpdate(type, (actor) => this.#sample(actor));
    world.onDespawn(type, (actor) => this.#histories.delete(actor));
  }

  linear(property: (actor: T) => number, teleportDistance = Infinity): Track<T> {
    if (!(teleportDistance > 0)) {
      throw new RangeError(`the teleport distance must be above 0, not ${teleportDistance}`);
    }
    return this.#add(property, teleportDistance, 0);
  }

  radians(property: (actor: T) => number): Track<T> {
    return this.#add(property, Infinity, 2 * Math.PI);
  }

  degrees(property: (actor: T) => number): Track<T> {
    return this.#add(property, Infinity, 360);
  }

  teleportOnChange(property: (actor: T) => unknown): void {
    this.#marks.push(property);
    this.#restart();
  }

  /** `period` is after how much an angle repeats, or 0. */
  #add(property: (actor: T) => number, teleportDistance: number, period: number): Track<T> {
    const track = this.#tracks.push({ property, teleportDistance }) - 1;
    this.#restart();
    return {
      get: (actor) => {
        const history = this.#histories.get(actor);
        return history ? valueAt(history, this.#shownTime(), track, period) : property(actor);
      },
    };
  }

  #restart(): void {
    this.#histories.clear();
    this.#world.all(this.#type).forEach((actor) => this.#sample(actor));
  }

  #sample(actor: T): void {
    const history = this.#histories.get(actor) ?? [];
    const last = history.at(-1);
    const values = this.#tracks.map(({ property }) => property(actor));
    const marks = this.#marks.map((property) => property(actor));
    const isTeleport =
      marks.some((mark, index) => !Object.is(mark, last?.marks[index])) ||
      this.#tracks.some(
        ({ teleportDistance }, track) =>
          Math.abs((values[track] ?? 0) - (last?.values[track] ?? NaN)) > teleportDistance,
      );
    const shown = this.#shownTime();
    const time = Math.max(this.#playback.newest, last?.time ?? -Infinity);
    while ((history[1]?.time ?? Infinity) <= shown || history.length === MAX_SAMPLES) {
      history.shift();
    }
    if (last !== undefined && history.length === 1) {
      // It has been drawn standing still until now, and must set off from there.
      last.time = Math.max(last.time, Math.min(shown, time));
    }
    history.push({ time, isTeleport, values, marks });
    this.#histories.set(actor, history);
  }

  #shownTime(): number {
    return this.#playback.read(this.#world.timeMillis()) - this.#delayMillis;
  }
}

function valueAt(history: Sample[], time: number, track: number, period: number): number {
  const index = history.findIndex((sample) => sample.time > time);
  const before = index < 0 ? history.at(-1) : history[Math.max(0, index - 1)];
  const after = history[index];
  const from = before?.values[track] ?? NaN;
  if (index <= 0 || before === undefined || after === undefined || after.isTeleport) {
    return from;
  }
  const whole = (after.values[track] ?? NaN) - from;
  const step = period === 0 ? whole : whole - period * Math.round(whole / period);
  const share = (time - before.time) / (after.time - before.time);
  return Number.isFinite(step) ? from + step * share : from;
}
