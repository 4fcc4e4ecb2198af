import { oneLine } from "../errors.js";
import type { Class } from "../values/codec.js";
import type { RoomJoined } from "./protocol.js";

/** Why a client is no longer in a room. */
export type LeaveReason = "LEFT" | "REMOVED" | "ROOM_CLOSED" | "ROOM_FAILED" | "DISCONNECTED";

/** A room as one of its players knows it. */
export class JoinedRoom {
  readonly #notice: RoomJoined;
  readonly #state: object;
  #leaveReason: LeaveReason | null = null;
  #leaveMessage = "";

  /** @internal */
  constructor(notice: RoomJoined, state: object) {
    this.#notice = notice;
    this.#state = state;
  }

  /** The id by which others can join it, unless it is private. */
  id(): bigint {
    return this.#notice.room;
  }

  kind(): string {
    return this.#notice.kind;
  }

  /** The code to give to friends; null unless the room is private. */
  code(): string | null {
    return this.#notice.code;
  }

  /** Its options at the time of joining. */
  options(): ReadonlyMap<string, string> {
    return this.#notice.options;
  }

  /** The replica of its state. After the leave it keeps its last values. */
  state<S extends object>(type: Class<S>): S {
    if (!(this.#state instanceof type)) {
      throw new TypeError(`the room's state is of another class than ${type.name}`);
    }
    return this.#state;
  }

  /** Why this client is no longer in it, or null while it is. */
  leaveReason(): LeaveReason | null {
    return this.#leaveReason;
  }

  /** What the server said of that, or else nothing. One line, safe to log. */
  leaveMessage(): string {
    return this.#leaveMessage;
  }

  /** @internal */
  noteLeft(reason: LeaveReason, message: string): void {
    this.#leaveReason = reason;
    this.#leaveMessage = oneLine(message);
  }
}
