import type { World } from "@statecast/client";
import {
  Character,
  GameNetIds,
  GameState,
  PlayerController,
  Portal,
  Zone,
} from "../generated/GameSchema.js";

/** As `Faction.FRIENDLY_ABOVE` on the server, which has the last word. */
const FRIENDLY_ABOVE = 150;

/** The replicas that a player has at one moment. */
export interface Scene {
  readonly me: PlayerController;
  readonly hero: Character;
  readonly zone: Zone;
  readonly state: GameState;
  readonly portals: Portal[];
  readonly characters: Character[];
  readonly enemies: Character[];
}

/** Null before the hero has arrived, and after the connection has closed. */
export function sceneOf(world: World): Scene | null {
  const [me] = world.all(PlayerController); // Only its owner is sent a controller.
  const hero = me?.pawn;
  const zone = world.all(Zone).find(({ name }) => name === hero?.zone);
  const state = world.find(GameNetIds.GAME_STATE, GameState);
  if (!me || !(hero instanceof Character) || !zone || !state) {
    return null;
  }
  const characters = world.all(Character).filter((other) => other.zone === zone.name);
  const enemies = characters.filter(
    (other) =>
      isAlive(other) && (hero.ratings?.get(leaderOf(world, other).faction) ?? 0) <= FRIENDLY_ABOVE,
  );
  return { me, hero, zone, state, portals: world.all(Portal), characters, enemies };
}

export function isAlive({ health }: Character): boolean {
  return health !== null && health.value > 0;
}

/** A pet is its master's child, and takes that side. */
function leaderOf(world: World, character: Character): Character {
  const master = world.parent(character);
  return master instanceof Character ? leaderOf(world, master) : character;
}
