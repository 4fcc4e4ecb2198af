import type { Camera } from "./camera.js";
import type { Scene } from "./scene.js";
import { box, oval } from "./shapes.js";

const METRES_PER_PLANT = 3;
const FLOWERS = ["#ffe45c", "#f7b6d8", "#fff"];

/** Draws what lies under the characters' feet. */
export function drawLand(camera: Camera, { zone, portals, hero }: Scene): void {
  box(camera.pen, "#16281d", 0, 0, camera.canvas.clientWidth, camera.canvas.clientHeight);
  camera.at({ x: 0, y: 0 }, (pen) => {
    box(pen, `#${zone.colour ?? "fff"}`, 0, 0, zone.size, zone.size);
    drawPlants(camera, zone.size);
  });
  if (zone.shrine !== null) {
    camera.at(zone.shrine, (pen) => {
      oval(pen, "#8f8f88", 0, 0.12, 3.5, 2.6);
      oval(pen, "#b4b3ab", 0, 0, 3.4, 2.5);
      oval(pen, "#a3a29a", 0, 0, 2.2, 1.6);
      oval(pen, "#9fe3ff", 0, 0, 0.8, 0.58);
    });
  }
  for (const portal of portals) {
    const pulse = 0.1 * Math.sin(performance.now() / 300);
    camera.at(portal, (pen) => {
      oval(pen, "#c58bff55", 0, 0, 2 + pulse, 1.2 + pulse);
      oval(pen, "#d9b3ff", 0, -1.3, 1.05, 1.5);
      oval(pen, "#6a35b8", 0, -1.3, 0.88, 1.33);
      oval(pen, "#2b1257", 0, -1.3, 0.5 + pulse, 0.85 + pulse);
    });
    camera.label(`To the ${portal.destination ?? ""}`, portal, 3.1, "#e6ccff");
  }
  if (hero.goal !== null) {
    camera.at(hero.goal, (pen) => oval(pen, "#f2cd6bbb", 0, 0, 0.35, 0.2));
  }
}

/** They are only the page's own, and show that the ground moves. */
function drawPlants(camera: Camera, size: number): void {
  const { pen, canvas } = camera;
  const from = camera.toLand({ x: 0, y: 0 });
  const to = camera.toLand({ x: canvas.clientWidth, y: canvas.clientHeight });
  const first = (metres: number) => Math.max(0, Math.floor(metres / METRES_PER_PLANT) - 1);
  const last = (metres: number) => Math.min(size / METRES_PER_PLANT - 1, metres / METRES_PER_PLANT);
  for (let row = first(from.y); row <= last(to.y); row++) {
    for (let column = first(from.x); column <= last(to.x); column++) {
      const x = (column + chance(row, column)) * METRES_PER_PLANT;
      const y = (row + chance(column, row + 0.5)) * METRES_PER_PLANT;
      const flower = FLOWERS[Math.floor(12 * chance(x, y))];
      oval(pen, "#0000000c", x, y, 1.1, 0.55);
      oval(pen, "#0003", x - 0.1, y - 0.1, 0.04, 0.14);
      oval(pen, "#0003", x + 0.04, y - 0.15, 0.04, 0.2);
      if (flower !== undefined) {
        oval(pen, flower, x + 0.04, y - 0.38, 0.1);
      }
    }
  }
}

/** From 0 to 1, and always the same for one place. */
function chance(a: number, b: number): number {
  return Math.abs(Math.sin(a * 127.1 + b * 311.7) * 43758.5) % 1;
}
