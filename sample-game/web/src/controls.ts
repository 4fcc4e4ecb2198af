import type { World } from "@statecast/client";
import { type Character, PlayerControllerRpc } from "../generated/GameSchema.js";
import type { Camera, Point } from "./camera.js";
import { element } from "./dom.js";
import { isAlive, sceneOf } from "./scene.js";

/** A held key sends the hero this far ahead, this often: well within what the server allows. */
const STRIDE_METRES = 2;
const STRIDE_MILLIS = 100;
const AIM_METRES = 1;

/** By the key's place on the keyboard, whatever its letter. */
const WAYS = {
  west: ["ArrowLeft", "KeyA"],
  east: ["ArrowRight", "KeyD"],
  north: ["ArrowUp", "KeyW"],
  south: ["ArrowDown", "KeyS"],
};

/** Turns clicks, taps and keys into RPCs. The server decides what comes of them. */
export function startControls(world: World, camera: Camera): void {
  const { canvas } = camera;
  const held = new Set<string>();

  canvas.onclick = ({ offsetX, offsetY }) => {
    const { x, y } = camera.toLand({ x: offsetX, y: offsetY });
    const scene = sceneOf(world);
    // Figures and portals stand above their spots.
    if (scene !== null && !attack({ x, y: y + 0.7 }, AIM_METRES)) {
      const portal = scene.portals.find((at) => Math.hypot(at.x - x, at.y - 1.3 - y) < 1.5);
      PlayerControllerRpc.walkTo(world, scene.me, portal?.x ?? x, portal?.y ?? y);
    }
  };

  canvas.onkeydown = (event) => {
    const hero = sceneOf(world)?.hero;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (event.key === "Enter") {
      event.preventDefault(); // Or the same press would send the empty line.
      element("line", HTMLInputElement).focus();
    } else if (event.key === " " && hero !== undefined) {
      attack(hero, Infinity);
    } else {
      held.add(event.code);
      stride();
    }
  };
  canvas.onkeyup = ({ code }) => held.delete(code);
  canvas.onblur = () => held.clear();
  setInterval(stride, STRIDE_MILLIS);

  function stride(): void {
    const wants = (keys: string[]) => Number(keys.some((key) => held.has(key)));
    const east = wants(WAYS.east) - wants(WAYS.west);
    const south = wants(WAYS.south) - wants(WAYS.north);
    const scene = east === 0 && south === 0 ? null : sceneOf(world);
    if (scene !== null && isAlive(scene.hero)) {
      const { x, y } = scene.hero;
      PlayerControllerRpc.walkTo(
        world,
        scene.me,
        x + east * STRIDE_METRES,
        y + south * STRIDE_METRES,
      );
    }
  }

  /** Attacks the enemy nearest to a point, and returns false if none is within so many metres. */
  function attack(point: Point, metres: number): boolean {
    const distance = (enemy: Character) => {
      const { x, y } = camera.spotOf(enemy);
      return Math.hypot(x - point.x, y - point.y);
    };
    const scene = sceneOf(world);
    const enemy = scene?.enemies.sort((one, other) => distance(one) - distance(other))[0];
    if (scene === null || enemy === undefined || distance(enemy) > metres) {
      return false;
    }
    PlayerControllerRpc.attack(world, scene.me, enemy);
    return true;
  }
}
