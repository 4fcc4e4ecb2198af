import type { WorldSchema } from "../schema/schema.js";
import type { Class } from "../values/codec.js";
import type { LeaveReason } from "./joined-room.js";
import type { Refusal } from "./room-error.js";

export type Action =
  | "JOIN"
  | "JOIN_BY_CODE"
  | "JOIN_OR_CREATE"
  | "CREATE"
  | "CREATE_PRIVATE"
  | "LEAVE"
  | "CONFIRM_LEFT"
  | "LIST"
  | "STOP_LISTING";

export interface RoomRequest {
  readonly action: Action;
  readonly number?: number;
  readonly room?: bigint;
  readonly text?: string;
  readonly options?: ReadonlyMap<string, string>;
}

export interface RoomJoined {
  readonly request: number;
  readonly seat: number;
  readonly room: bigint;
  readonly kind: string;
  readonly code: string | null;
  readonly options: ReadonlyMap<string, string>;
  /** The NetId of the room's state. */
  readonly state: number;
}

export interface RoomReply {
  readonly request: number;
  readonly granted: boolean;
  readonly refusal: Refusal | null;
  readonly detail: string | null;
}

export interface RoomLeft {
  readonly seat: number;
  readonly reason: LeaveReason | null;
  readonly detail: string | null;
}

/** One of the classes that a game's schema has from `RoomsSchema`, by its name in that module. */
export function roomsClass<T extends object>({ definition }: WorldSchema, name: string): Class<T> {
  const found = [...definition.events, ...definition.classes].find(
    ({ source }) => source === `dev.statecast.rooms.${name}`,
  );
  if (found === undefined) {
    throw new Error(
      "the schema has no rooms: add @Schema(include = RoomsSchema.class) to the game",
    );
  }
  return found.type as Class<T>;
}
