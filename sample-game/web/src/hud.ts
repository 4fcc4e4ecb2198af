import { element, write } from "./dom.js";
import type { Scene } from "./scene.js";

export function showHud({ hero, zone, state }: Scene): void {
  write("hero", hero.name ?? "");
  write("calling", ["Level", hero.level, hero.race, hero.profession].join(" "));
  const health = element("health", HTMLProgressElement);
  health.max = hero.health?.max ?? 1;
  health.value = hero.health?.value ?? 0;

  const online = state.players ?? [];
  const here = online.filter((player) => player?.zone === zone.name);
  write("zone", zone.name ?? "");
  write("company", `${here.length} here, ${online.length} online`);
}
