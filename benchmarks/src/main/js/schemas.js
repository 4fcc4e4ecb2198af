// The reference actors as Colyseus schemas.
import { schema, t } from "@colyseus/schema";

// An integer as "number" takes as few bytes as its value needs, which beats int32 here.
const integer = t.number;

export const EXACT = { position: t.float32, angle: t.float32 };

// Colyseus quantizes to 8, 16 or 32 bits. 16 bits over this world make a step of 0.016, a little
// coarser than 0.01, and Colyseus gets the benefit: 32 would save nothing. 8 bits of an angle
// make a step of 0.025, which is too coarse.
export const ROUNDED = {
  position: () => t.quantized({ min: -20, max: 1020, bits: 16 }),
  angle: () => t.angle({ bits: 16 }),
};

export function define({ position, angle }) {
  const Actor = schema(
    { x: position(), y: position(), z: position(), yaw: angle(), hidden: t.boolean(), team: integer() },
    "Actor",
  );
  const Pawn = Actor.extend(
    { vx: t.float32(), vy: t.float32(), vz: t.float32(), controllerId: integer() },
    "Pawn",
  );
  const Character = Pawn.extend(
    {
      health: integer(),
      maxHealth: integer(),
      level: integer(),
      experience: t.int64(),
      name: t.string(),
      mode: t.uint8(),
    },
    "Character",
  );
  return { Character, Room: schema({ characters: t.array(Character) }, "Room") };
}
