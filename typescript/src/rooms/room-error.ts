import { oneLine } from "../errors.js";

const WORDS = {
  UNKNOWN_KIND: "there is no such kind of room",
  NOT_FOUND: "there is no such room",
  FULL: "the room is full",
  LOCKED: "the room is locked",
  NOT_ALLOWED: "the server does not allow it",
  ALREADY_IN_ROOM: "this client is in a room already; leave that first",
  BAD_OPTIONS: "the options cannot be used",
  TOO_MANY_ROOMS: "the server has no room for another room (RoomLimits.maxRooms)",
  TOO_MANY_REQUESTS: "too many tries; wait a while",
  ENDED: "the room has ended",
  DISCONNECTED: "there is no connection to a server",
  TIMEOUT: "there was no answer in time (Limits.callTimeoutMillis)",
};

/** Why a request has failed. */
export type Refusal = keyof typeof WORDS;

/** A request that has failed. Its message is one line, safe to log. */
export class RoomError extends Error {
  override name = "RoomError";
  readonly reason: Refusal;

  constructor(reason: Refusal, detail?: string | null) {
    super(oneLine(detail || WORDS[reason]));
    this.reason = reason;
  }
}
